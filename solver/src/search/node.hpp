// A position in the beam: 32 bytes that hold its coordinates and the whole way to it, so that no
// earlier level need be kept.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "search/pool.hpp"
#include "search/runs.hpp"
#include "search/stage_tables.hpp"

namespace shortcube {

using Bits128 = __uint128_t;

// Where a node started, a zero digit, then a digit for each move since: its lane plus one.
using Trail = Bits128;

struct alignas(32) Node {
  Bits128 packed;  // from the top: the readings' numbers, the run, the estimated distance
  Trail trail;

  static constexpr int kBitsForNumbers = 96;
  static constexpr float kUnitsPerMove = 1024;
  float distance() const { return static_cast<uint16_t>(packed) / kUnitsPerMove; }
  bool is_at_goal() const { return static_cast<uint16_t>(packed) == 0; }
  Run run() const { return {static_cast<uint16_t>(packed >> 16)}; }
};

class NodeFormat {
 public:
  explicit NodeFormat(const StageTables& tables)
      : moves_(moves_in(tables.stage.space.moves)),
        digit_bits_(std::bit_width(moves_.size())),
        readings_(static_cast<int>(tables.numberings.size())) {
    for (int reading = 0; reading < readings_; ++reading) {
      widths_[reading] = std::bit_width(tables.numberings[reading].size() - 1);
    }
  }

  Move move_in(int lane) const { return moves_[lane]; }

  // `number_of(reading)` gives each number.
  template <class NumberOf>
  Node node(NumberOf number_of, Run run, float distance, bool at_goal, Trail trail) const {
    Bits128 numbers = 0;
    for (int reading = readings_; reading-- > 0;) {
      numbers = numbers << (widths_[reading] & 31) | number_of(reading);
    }
    const float units = std::min(std::max(1.0F, distance * Node::kUnitsPerMove), 65535.0F);
    const uint32_t low_bits = uint32_t{run.index} << 16 | (at_goal ? 0 : static_cast<int>(units));
    return {numbers << 32 | low_bits, trail};
  }

  Keys numbers_of(const Node& node) const {
    Keys numbers{};
    Bits128 rest = node.packed >> 32;
    for (int reading = 0; reading < readings_; ++reading) {
      numbers[reading] = static_cast<uint32_t>(rest) & ((1U << widths_[reading]) - 1);
      rest >>= widths_[reading] & 31;
    }
    return numbers;
  }

  Trail trail_from(size_t place_in_pool, Symmetry frame) const {
    return Trail{place_in_pool * kSymmetries + frame.index} << digit_bits_;
  }
  bool has_room(Trail trail) const { return trail >> (128 - digit_bits_) == 0; }
  Trail extended(Trail trail, int lane) const { return trail << (digit_bits_ & 31) | (lane + 1); }

  // The trail spelled out, as the end of the stage. It must come to `length` moves in all.
  Partial partial_of(Trail trail, int length, const Pool& pool) const {
    std::array<Move, Partial::kMostMoves> made;
    int first = length;
    while (const auto digit = static_cast<uint32_t>(trail) & ((1U << digit_bits_) - 1)) {
      made[--first] = moves_[digit - 1];
      trail >>= digit_bits_;
    }
    const auto start = static_cast<size_t>(trail >> digit_bits_);
    Partial partial = pool.all()[start / kSymmetries];
    partial.frame = Symmetry::at(static_cast<int>(start % kSymmetries));
    const Symmetry back = partial.frame.inverse();
    for (int place = first; place < length; ++place) partial.all_moves[place] = back(made[place]);
    partial.stage_ends[partial.stages++] = partial.length = length;
    return partial;
  }

 private:
  Moves moves_;
  int digit_bits_;
  int readings_;
  std::array<int, kMostReadings> widths_{};
};

}  // namespace shortcube
