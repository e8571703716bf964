// Rules out most cubes that phase 2 cannot finish in a few moves, by reading one bit.
//
// For each limit there is a Bloom filter of the cubes within it. The lowest limits are asked
// about most, and their filters fit the cache.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "cube/cube3.hpp"
#include "tables/store.hpp"

namespace shortcube {

class FinishFilter {
 public:
  static constexpr int kLongest = 7;

  explicit FinishFilter(TableStore& store);

  bool may_finish(const Cube3& cube, int limit) const {
    if (limit < 0 || limit > kLongest) return limit >= 0;
    const uint32_t place = place_of(cube, limit);
    return (bits_[place / 8] >> place % 8 & 1) != 0;
  }

 private:
  // At least 19 bits a cube. Each filter starts at the place that is also its size.
  static constexpr int size_bits(int limit) { return 10 + 2 * limit; }

  static uint32_t place_of(const Cube3& cube, int limit) {
    const auto edges = std::bit_cast<std::array<uint64_t, 4>>(cube.halves);
    const auto corners = std::bit_cast<std::array<uint64_t, 4>>(cube.corners);
    uint64_t hash = 0;
    for (int word = 0; word < kSlots / 8; ++word) {
      hash = std::rotl(hash * 0x9E3779B97F4A7C15, 29) + edges[word] + (corners[word] << 4);
    }
    return 1U << size_bits(limit) | mixed(hash) >> (64 - size_bits(limit));
  }

  static void mark(const Cube3& cube, const Moves& path, std::vector<uint8_t>& bits);

  std::span<const uint8_t> bits_;
};

}  // namespace shortcube
