// A set of hashes that forgets an old one when a new one needs its place.
#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "platform/prefetch.hpp"

namespace shortcube {

class Seen {
 public:
  // Remembers most of the last few levels of a beam this wide.
  explicit Seen(size_t width, size_t levels = 16) : marks_(std::bit_ceil(width * levels)) {}

  void prefetch(uint64_t hash) const { prefetch_line(&marks_[place_of(hash)]); }
  bool contains(uint64_t hash) const { return marks_[place_of(hash)] == mark_of(hash); }
  // False if it was there already.
  bool add(uint64_t hash) {
    return std::exchange(marks_[place_of(hash)], mark_of(hash)) != mark_of(hash);
  }

 private:
  size_t place_of(uint64_t hash) const { return hash & (marks_.size() - 1); }
  static uint32_t mark_of(uint64_t hash) { return static_cast<uint32_t>(hash >> 32) | 1; }

  std::vector<uint32_t> marks_;
};

}  // namespace shortcube
