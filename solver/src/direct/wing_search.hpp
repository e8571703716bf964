// For a cube whose only fault is among the eight wings of one axis's inner layers, such as one with
// a flipped edge. It is too far for the short search, and has no bonds to gain on the way.
//
// Cubers mend it with those two layers and half turns of the four faces around them. With only
// those ten moves to choose from, two searches that meet in the middle reach a length of sixteen.
#pragma once

#include <optional>

#include "direct/short_search.hpp"

namespace shortcube {

// Empty at once for any other cube. The goal's corners and edges are solved.
std::optional<Moves> solve_wings(const Puzzle& puzzle, const Cube& cube, const Cube& goal,
                                 MoveSet metric, const ShortLimits& limits);

}  // namespace shortcube
