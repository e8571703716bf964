#include "tables/store.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <mutex>
#include <new>
#include <system_error>
#include <utility>

#include "platform/disk.hpp"
#include "tables/table_file.hpp"

namespace shortcube {
namespace {

namespace fs = std::filesystem;

constexpr const char* kUnfinished = ".unfinished";

std::string reason(int error) { return std::generic_category().message(error); }

void* start_of(Bytes mapping) { return const_cast<std::byte*>(mapping.data()); }

// Returns 0 or an errno. Anything but a plain file with something in it maps as empty.
int map_file(const fs::path& path, Bytes& mapping) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return errno;
  struct stat status {};
  int error = fstat(file, &status) == 0 ? 0 : errno;
  if (error == 0 && S_ISREG(status.st_mode) && status.st_size > 0) {
    const size_t size = status.st_size;
    void* start = mmap(nullptr, size, PROT_READ, MAP_SHARED, file, 0);
    if (start == MAP_FAILED) {
      error = errno;
    } else {
      mapping = {static_cast<const std::byte*>(start), size};
      read_page_by_page(mapping);  // until more than the header is wanted
    }
  }
  close(file);
  return error;
}

void unmap(Bytes mapping) {
  if (!mapping.empty()) munmap(start_of(mapping), mapping.size());
}

// The system releases the lock however the process ends. Where the file system has no locks, the
// build goes ahead without one.
int lock_folder(const fs::path& folder, const TableStore::Progress& progress) {
  std::error_code error;
  fs::create_directories(folder, error);
  const int lock = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock < 0) {
    const std::string why = reason(error ? error.value() : errno);
    throw TableError("cannot use the folder " + folder.string() + ": " + why);
  }
  if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    if (progress) progress("waiting for another build in " + folder.string());
    while (flock(lock, LOCK_EX) != 0 && errno == EINTR) continue;
  }
  return lock;
}

void remove_unfinished_files(const fs::path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == kUnfinished) fs::remove(entry.path(), ignored);
  }
}

void save(const fs::path& path, Bytes entries, Fingerprint fingerprint) {
  const fs::path unfinished = path.string() + kUnfinished;
  int error = write_table(unfinished, entries, fingerprint.bits);
  if (error == 0 && std::rename(unfinished.c_str(), path.c_str()) != 0) error = errno;
  if (error == 0) return;
  unlink(unfinished.c_str());
  throw TableError("cannot write the table " + path.string() + ": " + reason(error));
}

}  // namespace

class TableStore::Shelf {
 public:
  struct Table {
    std::mutex mutex;  // held while it is mapped or made
    Fingerprint fingerprint;
    Bytes file;
    Bytes entries;
  };

  Shelf(fs::path folder, Mode mode, Progress progress)
      : folder_(std::move(folder)), mode_(mode), progress_(std::move(progress)) {
    if (mode_ == Mode::kRead) return;
    folder_lock_ = lock_folder(folder_, progress_);
    remove_unfinished_files(folder_);
  }

  ~Shelf() {
    for (const auto& [name, table] : tables_) unmap(table.file);
    if (folder_lock_ >= 0) close(folder_lock_);
  }

  const Table& obtain(const std::string& name, Fingerprint fingerprint,
                      const std::function<void(const Save&)>& make) {
    Table& table = [&]() -> Table& {
      const std::lock_guard lock(mutex);
      return tables_[name];
    }();
    const std::lock_guard lock(table.mutex);
    if (table.file.empty()) {
      table.fingerprint = fingerprint;
      const fs::path path = folder_ / (name + ".table");
      const std::string fault = load(path, table);
      if (!fault.empty() && mode_ == Mode::kRead) {
        throw damaged_tables("the table " + path.string() + " is " + fault);
      }
      if (!fault.empty()) remake(path, table, make);
    }
    if (table.fingerprint.bits == fingerprint.bits) return table;
    throw std::logic_error("two different tables are named " + name);
  }

  std::mutex mutex;  // for the lists of tables, and for reporting progress

 private:
  // Returns what is wrong with the file, or maps it and returns an empty string.
  std::string load(const fs::path& path, Table& table) const {
    Bytes file;
    const int error = map_file(path, file);
    if (error == ENOMEM) throw std::bad_alloc();
    if (error != 0) return error == ENOENT ? "missing" : "unreadable (" + reason(error) + ")";
    ParsedTable parsed = parse_table(file, table.fingerprint.bits);
    if (parsed.fault == nullptr && mode_ == Mode::kBuild) {
      read_in_bulk(file);
      if (checksum_of(parsed.entries) != parsed.checksum) parsed.fault = "damaged";
      madvise(start_of(file), file.size(), MADV_DONTNEED);  // leaves room to make the next table
    }
    if (parsed.fault != nullptr) {
      unmap(file);
      return parsed.fault;
    }
    table.file = file;
    table.entries = parsed.entries;
    return {};
  }

  void remake(const fs::path& path, Table& table, const std::function<void(const Save&)>& make) {
    const double started = now();
    std::error_code ignored;
    fs::remove(path, ignored);  // the disk may not hold both the old and the new
    make([&](Bytes entries) { save(path, entries, table.fingerprint); });
    if (const std::string fault = load(path, table); !fault.empty()) {
      throw TableError("the table " + path.string() + " is " + fault +
                       " just after it was written");
    }
    if (!progress_) return;
    std::array<char, 64> figures{};
    std::snprintf(figures.data(), figures.size(), "%.1f MB in %.1f s",
                  static_cast<double>(table.entries.size()) / 1e6, now() - started);
    const std::lock_guard lock(mutex);
    progress_("made " + path.stem().string() + ": " + figures.data());
  }

  fs::path folder_;
  Mode mode_;
  Progress progress_;
  int folder_lock_ = -1;
  std::map<std::string, Table> tables_;
};

TableStore::TableStore(fs::path folder, Mode mode, Progress progress)
    : shelf_(std::make_shared<Shelf>(std::move(folder), mode, std::move(progress))) {}

Bytes TableStore::obtain(const std::string& name, Fingerprint fingerprint,
                         const std::function<void(const Save&)>& make) {
  const Shelf::Table& table = shelf_->obtain(name, fingerprint, make);
  const std::lock_guard lock(shelf_->mutex);
  files_[name] = table.file;
  return table.entries;
}

std::vector<Bytes> TableStore::mappings() const {
  const std::lock_guard lock(shelf_->mutex);
  std::vector<Bytes> files;
  files.reserve(files_.size());
  for (const auto& [name, file] : files_) files.push_back(file);
  return files;
}

}  // namespace shortcube
