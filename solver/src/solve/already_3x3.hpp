// The two ways in which a 5x5 can be a 3x3 already: reduced, so that outer turns solve it, or with
// each corner a block of 2x2x2, so that wide turns do. A 7x7 can be in the first.
#pragma once

#include <optional>

#include "cube/puzzle.hpp"
#include "search/goal.hpp"

namespace shortcube {

struct Already3x3 {
  Goal goal;
  bool wide;

  // The 5x5's moves for the outer turns that solve its corners and middle edges.
  Moves turns_for(Moves outer_turns) const;
};

std::optional<Already3x3> already_3x3(const Puzzle& puzzle, const Cube7& cube);

}  // namespace shortcube
