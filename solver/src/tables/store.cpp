#include "tables/store.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <new>
#include <system_error>
#include <utility>

#include "tables/disk.hpp"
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

}  // namespace

TableStore::TableStore(fs::path folder, Mode mode, Progress progress)
    : folder_(std::move(folder)), mode_(mode), progress_(std::move(progress)) {
  if (mode_ == Mode::kRead) return;
  lock_ = lock_folder(folder_, progress_);
  remove_unfinished_files(folder_);
}

TableStore::~TableStore() {
  for (const auto& [name, table] : tables_) unmap(table.file);
  if (lock_ >= 0) close(lock_);
}

std::vector<Bytes> TableStore::mappings() const {
  std::vector<Bytes> files;
  for (const auto& [name, table] : tables_) files.push_back(table.file);
  return files;
}

size_t TableStore::mapped_bytes() const {
  size_t bytes = 0;
  for (const auto& [name, table] : tables_) bytes += table.file.size();
  return bytes;
}

fs::path TableStore::path_of(const std::string& name) const { return folder_ / (name + ".table"); }

std::string TableStore::load(const std::string& name, Fingerprint fingerprint) {
  Bytes file;
  const int error = map_file(path_of(name), file);
  if (error == ENOMEM) throw std::bad_alloc();
  if (error != 0) return error == ENOENT ? "missing" : "unreadable (" + reason(error) + ")";
  ParsedTable parsed = parse_table(file, fingerprint.bits);
  if (parsed.fault == nullptr && mode_ == Mode::kBuild) {
    read_in_bulk(file);
    if (checksum_of(parsed.entries) != parsed.checksum) parsed.fault = "damaged";
    madvise(start_of(file), file.size(), MADV_DONTNEED);  // leaves room to make the next table
  }
  if (parsed.fault != nullptr) {
    unmap(file);
    return parsed.fault;
  }
  tables_[name] = {fingerprint, file, parsed.entries};
  return {};
}

Bytes TableStore::open(const std::string& name, Fingerprint fingerprint) {
  const std::string fault = tables_.contains(name) ? "" : load(name, fingerprint);
  if (fault.empty()) {
    const Table& table = tables_.at(name);
    if (table.fingerprint.bits == fingerprint.bits) return table.entries;
    throw std::logic_error("two different tables are named " + name);
  }
  if (mode_ == Mode::kRead) {
    throw TableError::with_remedy("the table " + path_of(name).string() + " is " + fault);
  }
  std::error_code ignored;
  fs::remove(path_of(name), ignored);  // the disk may not hold both the old and the new
  making_since_[name] = std::chrono::steady_clock::now();
  return {};
}

Bytes TableStore::save(const std::string& name, Fingerprint fingerprint, Bytes bytes) {
  const fs::path path = path_of(name);
  const fs::path unfinished = path.string() + kUnfinished;
  int error = write_table(unfinished, bytes, fingerprint.bits);
  if (error == 0 && std::rename(unfinished.c_str(), path.c_str()) != 0) error = errno;
  if (error != 0) {
    unlink(unfinished.c_str());
    throw TableError("cannot write the table " + path.string() + ": " + reason(error));
  }
  if (const std::string fault = load(name, fingerprint); !fault.empty()) {
    throw TableError("the table " + path.string() + " is " + fault + " just after it was written");
  }
  if (progress_) {
    const std::chrono::duration<double> took =
        std::chrono::steady_clock::now() - making_since_.at(name);
    std::array<char, 64> figures{};
    std::snprintf(figures.data(), figures.size(), "%.1f MB in %.1f s",
                  static_cast<double>(bytes.size()) / 1e6, took.count());
    progress_("made " + name + ": " + figures.data());
  }
  return tables_.at(name).entries;
}

}  // namespace shortcube
