// Solves the last centres of a cube whose edges are paired, or nearly, and moves nothing else.
//
// Two inner layers that cross in one centre, or one block of them, make a commutator that cycles
// three such blocks. A small beam strings these together, each with one move to set it up.
#pragma once

#include <optional>

#include "cube/puzzle.hpp"
#include "search/solution.hpp"

namespace shortcube {

// Whether this search is for the cube. It is quick to ask.
bool has_only_last_centres_left(const Puzzle& puzzle, const Cube& cube);

std::optional<Moves> solve_last_centres(const Puzzle& puzzle, const Cube& cube, MoveSet metric,
                                        size_t beam_width, const Deadline& deadline);

}  // namespace shortcube
