// The positions within eight moves of phase 1's goal, and for each the moves that lead within
// seven, where the tails take over.
//
// Only one or two of a position's 15 children are of use. This names them in one trip to memory,
// where the distance table would take 15.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "two_phase/tails.hpp"

namespace shortcube {

class Descents {
 public:
  static constexpr int kFarthest =
      Tails::kLength + 1;  // one more would take seven times the memory

  Descents(const Phase1Graph& graph, TableStore& store);

  // A position's *spot* is its bit in the set, and follows from its index in the distance table.
  // For one index or for lanes of them.
  template <class Number>
  static Number spot_of(Number index) {
    return index + index / kBitsInBlock * 32;
  }
  void prefetch_spot(uint32_t spot) const { prefetch_line(&set_[spot / 32]); }
  bool has(uint32_t spot) const { return (set_[spot / 32] >> spot % 32 & 1) != 0; }

  // Of a position that is in the set: how many come before it.
  uint32_t place_of(uint32_t spot) const {
    const uint32_t* block = &set_[size_t{spot / 128} * 4];
    const __uint128_t bits = block[0] | uint64_t{block[1]} << 32 | __uint128_t{block[2]} << 64;
    const __uint128_t earlier = bits << (127 - spot % 128) << 1;
    const uint32_t place = block[3] + std::popcount(static_cast<uint64_t>(earlier)) +
                           std::popcount(static_cast<uint64_t>(earlier >> 64));
    return at_most(place, static_cast<uint32_t>(branches_.size() - 1));
  }
  void prefetch_place(uint32_t place) const { prefetch_line(&branches_[place]); }
  // A bit for each branch, as the position's representative sees them.
  uint32_t branches_at(uint32_t place) const { return branches_[place]; }

 private:
  // A block of the set is three words of bits, and then the number of positions before the block.
  static constexpr uint32_t kBitsInBlock = 96;

  std::span<const uint32_t> set_;
  std::span<const uint32_t> branches_;
};

}  // namespace shortcube
