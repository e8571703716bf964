// A reduced cube, which needs only two kinds of piece.
#pragma once

#include "cube/cube.hpp"

namespace shortcube {

constexpr MoveSet kPhase2Moves = kOuterTurns & (kHalfTurns | moves_on(kUD));

struct Cube3 {
  Slots halves;
  Slots corners;

  static Cube3 of(const Cube& cube) { return {cube[kHalves], cube[kCorners]}; }
  static Cube3 of(Move move) { return of(moved(Cube::solved(), move)); }
  Cube3 inverse() const { return {inverted(halves), inverted(corners)}; }
  // The effect of this cube's scramble, then the other's.
  Cube3 then(const Cube3& other) const {
    return {picked(halves, other.halves), picked(corners, other.corners)};
  }
};

}  // namespace shortcube
