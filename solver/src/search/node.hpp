// A position in the beam: 32 bytes that hold its coordinates and the whole way to it, so that no
// earlier level need be kept.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "search/pool.hpp"
#include "search/runs.hpp"
#include "search/stage_tables.hpp"

namespace shortcube {

using Bits128 = __uint128_t;

// Where a node started, a zero digit, then a digit for each move since: its lane plus one. The
// longest paths start from the first cubes of the pool, which leave the most room.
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
        frames_(tables.stage.frames),
        base_(moves_.size() + 1),
        fullest_(~Trail{0} / base_),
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

  Trail trail_from(size_t place_in_pool, size_t frame) const {
    return Trail{place_in_pool * frames_.size() + frame} * base_;
  }
  bool has_room(Trail trail) const { return trail < fullest_; }
  Trail extended(Trail trail, int lane) const { return trail * base_ + (lane + 1U); }

  Moves moves_of(Trail trail) const {
    Moves moves;
    for (; trail % base_ != 0; trail /= base_)
      moves.insert(moves.begin(), moves_[trail % base_ - 1]);
    return moves;
  }

  // The trail spelled out, as the end of the stage. It must come to `length` moves in all.
  Partial partial_of(Trail trail, int length, const Pool& pool) const {
    std::array<Move, Partial::kMostMoves> made;
    int first = length;
    for (size_t digit = 1; digit != 0;) {
      const Trail earlier = trail / base_;
      digit = static_cast<size_t>(trail - earlier * base_);
      if (digit != 0) made[--first] = moves_[digit - 1];
      trail = earlier;
    }
    const auto start = static_cast<size_t>(trail);
    Partial partial = pool.all()[start / frames_.size()];
    partial.frame = partial.frame.then(frames_[start % frames_.size()]);
    const Symmetry back = partial.frame.inverse();
    for (int place = first; place < length; ++place) partial.all_moves[place] = back(made[place]);
    partial.stage_ends[partial.stages++] = partial.length = length;
    return partial;
  }

 private:
  Moves moves_;
  std::vector<Symmetry> frames_;
  uint64_t base_;
  Trail fullest_;
  int readings_;
  std::array<int, kMostReadings> widths_{};
};

}  // namespace shortcube
