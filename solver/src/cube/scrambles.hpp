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

// Of the kind that the benchmark sets.
inline Moves random_scramble(Random& random) {
  return random_moves(random, 60, kOuterAndWideTurns);
}

}  // namespace shortcube
