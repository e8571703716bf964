#include "tables/store.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <mutex>
#include <optional>
#include <system_error>
#include <utility>

#include "platform/disk.hpp"
#include "tables/table_file.hpp"

namespace shortcube {

namespace fs = std::filesystem;

struct TableStore::Table {
  // What is wrong with the file, or else it is mapped and the string is empty.
  std::string map() {
    try {
      MappedFile mapped(path);
      read_page_by_page(mapped.bytes());  // until more than the header is wanted
      parsed = parse_table(mapped.bytes(), fingerprint.bits);
      if (parsed.fault != nullptr) return parsed.fault;
      file = std::move(mapped);
      is_intact.reset();
      return {};
    } catch (const std::system_error& error) {
      if (error.code() == std::errc::no_such_file_or_directory) return "missing";
      return "unreadable (" + error.code().message() + ")";
    }
  }

  // The same, and an intact file is marked as such.
  std::string map_and_verify() {
    if (std::string fault = map(); !fault.empty()) return fault;
    if (!verify()) {
      file = {};
      return "damaged";
    }
    if (has_changed()) set_mark(path, mark_of_intact());
    drop_from_resident_set(file.bytes());  // leaves room to make the next table
    return {};
  }

  bool verify() {
    if (!is_intact.has_value()) {
      read_in_bulk(file.bytes());
      is_intact = checksum_of(parsed.entries) == parsed.checksum;
    }
    return *is_intact;
  }

  uint32_t mark_of_intact() const { return parsed.checksum % kMarks; }
  bool has_changed() const { return file.mark() != mark_of_intact(); }

  TableError error(const std::string& fault) const {
    return TableError{"the table " + path.string() + " is " + fault};
  }

  std::mutex mutex;  // held while it is mapped, made or verified
  fs::path path;
  Fingerprint fingerprint;
  MappedFile file;
  ParsedTable parsed;
  std::optional<bool> is_intact;
};

class TableStore::Shelf {
 public:
  Shelf(fs::path folder, Mode mode, Progress progress)
      : folder_(std::move(folder)), mode_(mode), progress_(std::move(progress)) {
    if (mode_ == Mode::kRead) return;
    try {
      lock_.emplace(folder_,
                    [this] { report("waiting for another build in " + folder_.string()); });
    } catch (const std::system_error& error) {
      throw TableError("cannot use the folder " + folder_.string() + ": " + error.code().message());
    }
    remove_unfinished_files(folder_);
  }

  Table& obtain(const std::string& name, Fingerprint fingerprint,
                const std::function<void(const Save&)>& make) {
    Table& table = [&]() -> Table& {
      const std::lock_guard lock(mutex);
      return tables_[name];
    }();
    const std::lock_guard lock(table.mutex);
    if (table.file.bytes().empty()) {
      table.path = folder_ / (name + ".table");
      table.fingerprint = fingerprint;
      if (mode_ == Mode::kRead) {
        if (const std::string fault = table.map(); !fault.empty()) throw table.error(fault);
      } else if (!table.map_and_verify().empty()) {
        remake(table, make);
      }
    }
    if (table.fingerprint.bits == fingerprint.bits) return table;
    throw std::logic_error("two different tables are named " + name);
  }

  std::mutex mutex;  // for the lists of tables, and for reporting progress

 private:
  void remake(Table& table, const std::function<void(const Save&)>& make) {
    const double started = now();
    std::error_code ignored;
    fs::remove(table.path, ignored);  // the disk may not hold both the old and the new
    make([&](Bytes entries) {
      try {
        write_table(table.path, entries, table.fingerprint.bits);
      } catch (const std::system_error& error) {
        throw TableError("cannot write the table " + table.path.string() + ": " +
                         error.code().message());
      }
    });
    if (const std::string fault = table.map_and_verify(); !fault.empty()) {
      throw table.error(fault + " just after it was written");
    }
    std::array<char, 64> figures{};
    std::snprintf(figures.data(), figures.size(), "%.1f MB in %.1f s",
                  static_cast<double>(table.parsed.entries.size()) / 1e6, now() - started);
    report("made " + table.path.stem().string() + ": " + figures.data());
  }

  void report(const std::string& line) {
    const std::lock_guard lock(mutex);
    if (progress_) progress_(line);
  }

  fs::path folder_;
  Mode mode_;
  Progress progress_;
  std::optional<FolderLock> lock_;
  std::map<std::string, Table> tables_;
};

TableStore::TableStore(fs::path folder, Mode mode, Progress progress)
    : shelf_(std::make_shared<Shelf>(std::move(folder), mode, std::move(progress))) {}

Bytes TableStore::obtain(const std::string& name, Fingerprint fingerprint,
                         const std::function<void(const Save&)>& make) {
  try {
    Table& table = shelf_->obtain(name, fingerprint, make);
    const std::lock_guard lock(shelf_->mutex);
    tables_[name] = &table;
    return table.parsed.entries;
  } catch (const TableError&) {
    // A fingerprint may be worked out from an earlier table, whose damage makes this one look
    // stale.
    constexpr double kSecondsToLook = 0.05;
    verify(Which::kAll, now() + kSecondsToLook);
    throw;
  }
}

std::vector<TableStore::Table*> TableStore::tables() const {
  const std::lock_guard lock(shelf_->mutex);
  std::vector<Table*> list;
  list.reserve(tables_.size());
  for (const auto& [name, table] : tables_) list.push_back(table);
  return list;
}

std::vector<Bytes> TableStore::mappings() const {
  std::vector<Bytes> files;
  for (const Table* table : tables()) files.push_back(table->file.bytes());
  return files;
}

void TableStore::verify(Which which, const Deadline& deadline) const {
  std::vector<Table*> by_size = tables();
  std::ranges::sort(by_size, {}, [](const Table* table) { return table->file.bytes().size(); });
  for (Table* table : by_size) {
    if (which == Which::kChangedSinceBuilt && !table->has_changed()) continue;
    const std::lock_guard lock(table->mutex);
    if (!table->verify()) throw table->error("damaged");
    if (deadline.has_passed()) return;
  }
}

}  // namespace shortcube
