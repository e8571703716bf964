// All that the search by bonds knows of one puzzle (see bonds.hpp).
#pragma once

#include <span>
#include <vector>

#include "cube/puzzle.hpp"
#include "direct/bond_shapes.hpp"
#include "direct/bond_weights.hpp"

namespace shortcube {

struct BondModel {
  static constexpr size_t kMostShapes = 29;
  static constexpr size_t kMostTurns = 36;

  const Puzzle& puzzle;
  std::vector<BondShape> shapes;
  std::span<const int16_t> weights;  // by shape
  MoveSet turns;  // those that cut along one plane, each plane once. Any other move is two of them
  // Scrambles of this many turns are about the longest that a beam undoes.
  int reach;
  // The best scores of a short, narrow beam that 99 in 100 full scrambles stay near or below, and
  // that most within reach pass.
  double hopeless;
  double promising;

  // The puzzle has wings.
  static BondModel of(const Puzzle& puzzle) {
    constexpr MoveSet kFarWides = moves_where([](Move move) { return move.block() == kFarWide; });
    if (puzzle.has_fixed_centres()) {
      return {puzzle, shapes_of_5x5(), kBondWeights5x5, kOuterAndWideTurns, 24, 1080, 1200};
    }
    return {puzzle, shapes_of_4x4(), kBondWeights4x4, kOuterAndWideTurns & ~kFarWides, 20, 750,
            850};
  }
};

}  // namespace shortcube
