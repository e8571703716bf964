// What is wrong with a cube's edges, whatever their colours.
#pragma once

#include "cube/puzzle.hpp"

namespace shortcube {

// For each wing's slot, the slot that the wing belongs in: beside its middle edge...
Slots places_by_middles(const Cube& cube);
// ...or, where there are none, beside its twin.
Slots places_by_twins(const Cube& cube);

int count_unpaired_edges(const Puzzle& puzzle, const Cube& cube);

// Whether a 4x4 has two edges to swap. An edge that is not paired counts where its first wing is.
bool has_swap_parity(const Cube& cube);

// With its centres solved, the cube is then a legal 3x3.
bool has_edges_of_a_3x3(const Puzzle& puzzle, const Cube& cube);

// With more than this to pair, the stages do better than any search of this folder.
constexpr int kMostUnpairedEdges = 5;

}  // namespace shortcube
