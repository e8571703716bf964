// Reaching a pattern with a search that only knows how to solve.
//
// Rename each piece after the slot that it has in the target, and the target is a solved cube. But
// the search tells centres apart by colour alone, so this works only if the target has *solid*
// centres: one colour of each kind of centre on each face. If the start is like that
// instead, solve from the target to the start and undo the answer. If neither is, only the searches
// over the whole cube can connect them directly, and the stages go by way of the solved cube.
#pragma once

#include <functional>

#include "cube/cube7.hpp"
#include "search/solution.hpp"

namespace shortcube {

using SolveCube = std::function<Solution(const Cube7&, const Limits&, const OnSolution&)>;
using Connect = std::function<Solution(const Cube7& start, const Cube7& target, const Limits&,
                                       const OnSolution&)>;

// `connect` is used if neither cube has solid centres.
Solution reach_target(const Puzzle& puzzle, const Cube7& start, const Cube7& target,
                      const SolveCube& solve, const Connect& connect, const Limits& limits,
                      const OnSolution& on_better);

Solution by_way_of_solved(const Puzzle& puzzle, const Cube7& start, const Cube7& target,
                          const SolveCube& solve, const Limits& limits,
                          const OnSolution& on_better);

// Corners and edges are named after their slots in the target. Centres keep their colours.
Cube7 with_edges_renamed(const Cube7& cube, const Cube7& target);

}  // namespace shortcube
