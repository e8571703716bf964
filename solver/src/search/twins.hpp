// Nodes of one level that have the same numbers are *twins*. Their cubes may differ, but only in
// what the stage does not read, so the same moves take them to its goal. One node can do the work
// of all: near the goal of an early stage, that of thousands.
#pragma once

#include <span>
#include <vector>

#include "platform/team.hpp"
#include "search/level.hpp"

namespace shortcube {

// Empties the level, and returns one node for each position in it, in the order of their places.
// `links` needs room for as many as the level has nodes.
Pages merge_twins(Level& level, std::span<Link> links, Arena& arena, Team& team);

}  // namespace shortcube
