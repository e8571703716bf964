// The 7x7, of which every puzzle is a part.
//
// It is two 5x5s that share their corners and middle edges, and the obliques, which belong to
// neither. As a Cube it is the outer 5x5. So the searches that only a smaller puzzle needs, and
// their hottest loops, handle half of the bytes.
#pragma once

#include "cube/cube.hpp"

namespace shortcube {

struct Cube7 : Cube {
  // The kinds that a 5x5 lacks are solved.
  Cube7(const Cube& outer = Cube::solved()) : Cube7(outer, solved_deep_kinds()) {}  // NOLINT
  Cube7(const Cube& outer, const Cube& deep_kinds) : Cube(outer), deep(deep_kinds) {}

  static Cube7 solved() { return {}; }

  Slots& operator[](size_t kind) { return kind < kKindsOfFive ? at(kind) : deep[kind - size()]; }
  const Slots& operator[](size_t kind) const {
    return kind < kKindsOfFive ? at(kind) : deep[kind - size()];
  }

  const Cube& outer() const { return *this; }
  // The 5x5 whose inner layers are the third ones.
  Cube inner() const {
    const Cube7& all = *this;
    return {
        {all[kInnerWings], all[kHalves], all[kInnerXCentres], all[kInnerTCentres], all[kCorners]}};
  }

  friend bool operator==(const Cube7& one, const Cube7& other) {
    return one.outer() == other.outer() && one.deep == other.deep;
  }

  Cube deep;  // the other five kinds, from kInnerWings on

 private:
  static const Cube& solved_deep_kinds();
};

// The slot that each slot's new content comes from.
const Slots& sources_of(Kind kind, Move move);

Cube7 moved(const Cube7& cube, Move move);
Cube7 moved(const Cube7& cube, std::span<const Move> moves);

}  // namespace shortcube
