// The 2x2: the eight corners relative to each other, by a table of all 3,674,160 positions.
#pragma once

#include "cube/cube.hpp"
#include "tables/store.hpp"

namespace shortcube {

class CornerSolver {
 public:
  // The store must outlive the solver.
  explicit CornerSolver(TableStore& store);

  // The fewest outer turns that solve cube[kCorners], in any orientation.
  Moves solve(const Cube& cube) const;
};

}  // namespace shortcube
