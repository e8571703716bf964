// A long answer that needs no table and no search, for when all else is late or comes back empty.
#pragma once

#include "cube/puzzle.hpp"

namespace shortcube {

// Solves any legal cube that has wings, three pieces at a time, with any of its moves.
// An impossible cube throws std::invalid_argument.
Moves solve_by_cycles(const Cube7& cube, const Puzzle& puzzle);

}  // namespace shortcube
