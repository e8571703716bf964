// Files as the tables need them: mapped, written so that a power cut cannot leave half of one, and
// guarded by a lock on their folder. Failures are std::system_error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <utility>

namespace shortcube {

using Bytes = std::span<const std::byte>;

// A file's *mark* is the nanoseconds of its time of modification, which any write replaces.
constexpr uint32_t kMarks = 1'000'000'000;
// Does nothing to a file that is not ours to change.
void set_mark(const std::filesystem::path& path, uint32_t mark);

class MappedFile {
 public:
  MappedFile() = default;
  // Anything but a plain file maps as empty. Throws std::bad_alloc if there is no room for it.
  explicit MappedFile(const std::filesystem::path& path);
  MappedFile(MappedFile&& other) noexcept { *this = std::move(other); }
  MappedFile& operator=(MappedFile&& other) noexcept;
  ~MappedFile();

  Bytes bytes() const { return bytes_; }
  uint32_t mark() const { return mark_; }

 private:
  Bytes bytes_;
  uint32_t mark_ = 0;
};

// The file gets its name only once all of it is on the disk.
void write_whole_file(const std::filesystem::path& path, std::span<const Bytes> parts);
// Those that a killed writer left.
void remove_unfinished_files(const std::filesystem::path& folder);

// Creates the folder. The system releases the lock however the process ends. Where the file system
// has no locks, there is none.
class FolderLock {
 public:
  FolderLock(const std::filesystem::path& folder, const std::function<void()>& before_waiting);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int folder_;
};

}  // namespace shortcube
