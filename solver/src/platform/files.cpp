#include "platform/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <ctime>
#include <new>
#include <system_error>
#include <vector>

namespace shortcube {
namespace {

constexpr const char* kUnfinished = ".unfinished";

template <class Result>
Result succeeded(Result result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

struct OpenFile {
  OpenFile(const std::filesystem::path& path, int flags)
      : number(succeeded(open(path.c_str(), flags | O_CLOEXEC, 0644))) {}
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() {
    if (number >= 0) close(number);
  }

  int number;
};

// One call for the whole file, unless the system takes less. Large writes let Linux cache the file
// in 2 MB pages, which spares the search most of its TLB misses.
void write_parts(int file, std::vector<Bytes> parts) {
  while (!parts.back().empty()) {
    std::vector<iovec> vectors(parts.size());
    std::ranges::transform(parts, vectors.begin(), [](Bytes part) {
      return iovec{const_cast<std::byte*>(part.data()), part.size()};
    });
    const ssize_t written = writev(file, vectors.data(), static_cast<int>(vectors.size()));
    if (written < 0 && errno == EINTR) continue;
    if (written == 0) throw std::system_error(ENOSPC, std::generic_category());
    size_t to_skip = succeeded(written);
    for (Bytes& part : parts) {
      const size_t done = std::min(to_skip, part.size());
      part = part.subspan(done);
      to_skip -= done;
    }
  }
}

}  // namespace

void set_mark(const std::filesystem::path& path, uint32_t mark) {
  const std::array<timespec, 2> read_and_modified{
      {{0, UTIME_OMIT}, {std::time(nullptr) - 1, mark}}};
  utimensat(AT_FDCWD, path.c_str(), read_and_modified.data(), 0);
}

MappedFile::MappedFile(const std::filesystem::path& path) {
  const OpenFile file(path, O_RDONLY | O_NONBLOCK);
  struct stat status {};
  succeeded(fstat(file.number, &status));
  if (!S_ISREG(status.st_mode) || status.st_size == 0) return;
  const size_t size = status.st_size;
  const void* start = mmap(nullptr, size, PROT_READ, MAP_SHARED, file.number, 0);
  if (start == MAP_FAILED && errno == ENOMEM) throw std::bad_alloc();
  if (start == MAP_FAILED) throw std::system_error(errno, std::generic_category());
  bytes_ = {static_cast<const std::byte*>(start), size};
  mark_ = status.st_mtim.tv_nsec;
}

MappedFile& MappedFile::operator=(MappedFile&& other) noexcept {
  std::swap(bytes_, other.bytes_);
  std::swap(mark_, other.mark_);
  return *this;
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<std::byte*>(bytes_.data()), bytes_.size());
}

void write_whole_file(const std::filesystem::path& path, std::span<const Bytes> parts) {
  const std::filesystem::path unfinished = path.string() + kUnfinished;
  try {
    const OpenFile file(unfinished, O_WRONLY | O_CREAT | O_TRUNC);
    write_parts(file.number, {parts.begin(), parts.end()});
    if (const int synced = fdatasync(file.number); errno != EINVAL) succeeded(synced);
    std::filesystem::rename(unfinished, path);
  } catch (const std::system_error&) {
    unlink(unfinished.c_str());
    throw;
  }
}

void remove_unfinished_files(const std::filesystem::path& folder) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == kUnfinished) std::filesystem::remove(entry.path(), ignored);
  }
}

FolderLock::FolderLock(const std::filesystem::path& folder,
                       const std::function<void()>& before_waiting) {
  std::filesystem::create_directories(folder);
  OpenFile opened(folder, O_RDONLY | O_DIRECTORY);
  if (flock(opened.number, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    before_waiting();
    while (flock(opened.number, LOCK_EX) != 0 && errno == EINTR) continue;
  }
  folder_ = std::exchange(opened.number, -1);
}

FolderLock::~FolderLock() { close(folder_); }

}  // namespace shortcube
