// How mapped tables that are not in memory yet come from the disk.
//
// In bulk, 2 MB at a time, is best: the system then caches them in large pages, which spare the
// search most of its TLB misses. But a narrow pass would read nearly every table that way, and on a
// slow disk take longer than the whole solve may. There it reads only the pages that it touches.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "platform/clock.hpp"

namespace shortcube {

using Mapping = std::span<const std::byte>;

// Both are only advice to the system. The first has no effect after the second.
void read_page_by_page(Mapping mapping);
void read_in_bulk(Mapping mapping);

class Disk {
 public:
  // Takes tables that are read page by page, and has them read in bulk unless that would delay the
  // first answer.
  explicit Disk(std::vector<Mapping> tables);

  size_t table_bytes() const { return bytes_; }

  // For all that is not in memory, in bulk. Estimated by timing a few random parts.
  double seconds_to_read() const;
  void read_all(const Deadline& deadline) const;

 private:
  double seconds_for_one(size_t part_bytes) const;

  std::vector<Mapping> tables_;
  size_t bytes_ = 0;
};

}  // namespace shortcube
