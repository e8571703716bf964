// A long answer that needs no table and no search, for when all else is late or comes back empty.
#pragma once

#include "cube/cube.hpp"

namespace shortcube {

// Solves any legal cube, three pieces at a time. The moves are from kAllMoves.
// An impossible cube throws std::invalid_argument.
Moves solve_by_cycles(const Cube& cube);

}  // namespace shortcube
