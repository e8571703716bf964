// Reaching a pattern with a search that only knows how to solve.
//
// Rename each piece after the slot that it has in the target, and the target is a solved cube. But
// the search tells centres apart by colour alone, so this works only if the target has *solid*
// centres: one colour of x-centre and one of t-centre on each face. If the start is like that
// instead, solve from the target to the start and undo the answer. If neither is, only the searches
// over the whole cube can connect them directly, and the stages go by way of the solved cube.
#pragma once

#include <functional>

#include "cube/cube.hpp"
#include "search/solution.hpp"

namespace shortcube {

using SolveCube = std::function<Solution(const Cube&, const Limits&, const OnSolution&)>;
using Connect = std::function<Solution(const Cube& start, const Cube& target, const Limits&,
                                       const OnSolution&)>;

// `connect` is used if neither cube has solid centres.
Solution reach_target(const Puzzle& puzzle, const Cube& start, const Cube& target,
                      const SolveCube& solve, const Connect& connect, const Limits& limits,
                      const OnSolution& on_better);

Solution by_way_of_solved(const Puzzle& puzzle, const Cube& start, const Cube& target,
                          const SolveCube& solve, const Limits& limits,
                          const OnSolution& on_better);

// Corners and edges are named after their slots in the target. Centres keep their colours.
Cube with_edges_renamed(const Cube& cube, const Cube& target);

}  // namespace shortcube
