// Seeded numbers and scrambles that are the same on every machine.
#pragma once

#include <cstdint>

#include "cube/move.hpp"

namespace shortcube {

// The finaliser of SplitMix64 (Steele, Lea and Flood): each bit of the input stirs all the output.
constexpr uint64_t mixed(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

class Random {
 public:
  explicit Random(uint64_t seed) : state_(mixed(seed)) {}

  uint64_t next() { return mixed(state_ += 0x9E3779B97F4A7C15); }
  uint32_t below(uint64_t bound) { return static_cast<uint32_t>((next() >> 32) * bound >> 32); }
  float fraction() { return static_cast<float>(next() >> 40) * 0x1p-24F; }

 private:
  uint64_t state_;
};

// As in competitions, no block turns twice within a run of moves on one axis.
inline Moves random_moves(Random& random, size_t length, MoveSet choices) {
  const Moves all = moves_in(choices);
  Moves moves;
  unsigned blocks_in_run = 0;
  while (moves.size() < length) {
    const Move move = all[random.below(all.size())];
    if (!moves.empty() && moves.back().axis() != move.axis()) blocks_in_run = 0;
    if ((blocks_in_run >> move.block() & 1) != 0) continue;
    blocks_in_run |= 1U << move.block();
    moves.push_back(move);
  }
  return moves;
}

// Of the kind that the benchmark sets.
inline Moves random_scramble(Random& random) {
  return random_moves(random, 60, kOuterAndWideTurns);
}

}  // namespace shortcube
