// All that the search by bonds knows of one puzzle (see bonds.hpp).
#pragma once

#include <span>
#include <vector>

#include "cube/puzzle.hpp"
#include "direct/bond_shapes.hpp"
#include "direct/bond_weights.hpp"

namespace shortcube {

struct BondModel {
  static constexpr size_t kMostShapes = 40;
  static constexpr size_t kMostTurns = 54;
  static constexpr int kReachOfFive = 24;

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
    // With no middle layer, the two widest blocks of an axis meet in one plane.
    const Block twin = puzzle.is_large() ? kFarDeep : kFarWide;
    const MoveSet turns =
        puzzle.moves & kOuterAndWideTurns & ~(puzzle.has_fixed_centres() ? 0 : turns_of(twin));
    switch (puzzle.size) {
      case 4:
        return {puzzle, shapes_of_4x4(), kBondWeights4x4, turns, 20, 750, 850};
      case 5:
        return {puzzle, shapes_of_5x5(), kBondWeights5x5, turns, kReachOfFive, 1080, 1200};
      case 6:
        return {puzzle, shapes_of_neighbours(puzzle), kBondWeights6x6, turns, 28, 1350, 1500};
      default:
        return {puzzle, shapes_of_neighbours(puzzle), kBondWeights7x7, turns, 32, 1760, 1930};
    }
  }
};

}  // namespace shortcube
