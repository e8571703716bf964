// The 5x5 as pieces in slots, seen from its core. A smaller puzzle uses a part of it.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "cube/geometry.hpp"
#include "cube/move.hpp"
#include "cube/slots.hpp"

namespace shortcube {

// A centre slot holds a Face: its colour. Any other slot holds the home slot of the piece in it.
// So the edges are paired when cube[kWings] == cube[kHalves].
struct Cube : std::array<Slots, kKindsOfFive> {
  static Cube solved();
};

// For each kind of piece, the slot that each slot's new content comes from.
using Shuffle = std::array<Slots, kKindsOfFive>;
using MoveShuffles = std::array<Shuffle, kMoves>;
const MoveShuffles& move_shuffles();
// Of the kinds from `first` on.
MoveShuffles move_shuffles_from(Kind first);

inline Cube shuffled(const Cube& cube, const Shuffle& shuffle) {
  Cube result;
#pragma GCC unroll 5
  for (int kind = 0; kind < kKindsOfFive; ++kind) result[kind] = picked(cube[kind], shuffle[kind]);
  return result;
}

inline Cube moved(const Cube& cube, Move move) {
  return shuffled(cube, move_shuffles()[move.index]);
}

Cube moved(const Cube& cube, std::span<const Move> moves,
           const MoveShuffles& shuffles = move_shuffles());

// What the moves do to any cube.
Shuffle effect_of(std::span<const Move> moves);

uint64_t hash_of(const Cube& cube);

}  // namespace shortcube
