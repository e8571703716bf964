// The searches for a cube that is nearly finished, and the work that each gets.
#pragma once

#include "endgame/subgroups.hpp"
#include "search/chain.hpp"
#include "solve/target.hpp"

namespace shortcube {

// For a parity or a few edges: lists reductions, and finishes the best of them as a 3x3.
void solve_from_last_edges(const Chain& chain, const Cube& cube,
                           std::span<const SubgroupTables> subgroups, const Limits& budget,
                           const OnSolution& on_solution);

// Solves the centres, and leaves what else is wrong to `solve`.
void solve_from_last_centres(const Puzzle& puzzle, const Cube& cube, const SolveCube& solve,
                             const Limits& budget, const OnSolution& on_solution);

}  // namespace shortcube
