// Seeded scrambles.
#pragma once

#include "cube/move.hpp"
#include "platform/random.hpp"

namespace shortcube {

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

// Of the kind that competitions and the benchmark set: 60 moves for a 5x5, and 20 more a layer.
inline Moves random_scramble(Random& random, int size = 5) {
  if (size <= 5) return random_moves(random, 60, kOuterTurns | kWideTurns);
  return random_moves(random, size_t{20} * (size - 2), kOuterAndWideTurns);
}

}  // namespace shortcube
