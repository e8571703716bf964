// How mapped tables that are not in memory yet come from the disk.
//
// In bulk, 2 MB at a time, is best: the system then caches them in large pages, which spare the
// search most of its TLB misses. But a narrow pass would read nearly every table that way, and on a
// slow disk take longer than the whole solve may. There it reads only the pages that it touches.
#pragma once

#include <cstddef>
#include <vector>

#include "platform/clock.hpp"
#include "platform/files.hpp"

namespace shortcube {

// Both are only advice to the system. The first has no effect after the second.
void read_page_by_page(Bytes mapping);
void read_in_bulk(Bytes mapping);
// Its pages stay in the system's cache.
void drop_from_resident_set(Bytes mapping);

class Disk {
 public:
  // Takes tables that are read page by page, and has them read in bulk unless that would delay the
  // first answer.
  explicit Disk(std::vector<Bytes> tables);

  size_t table_bytes() const { return bytes_; }

  // For tables that are opened later.
  void read_like_the_others(const std::vector<Bytes>& tables) const;

  // For all that is not in memory, in bulk. Estimated by timing a few random parts.
  double seconds_to_read() const;
  void read_all(const Deadline& deadline) const;

 private:
  double seconds_for_one(size_t part_bytes) const;

  std::vector<Bytes> tables_;
  size_t bytes_ = 0;
  bool is_read_in_bulk_;
};

}  // namespace shortcube
