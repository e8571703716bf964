// Reaching a pattern with a search that only knows how to solve.
//
// Rename each piece after the slot that it has in the target, and the target is a solved cube. But
// the search tells centres apart by colour alone, so this works only if each of the target's faces
// has one colour of x-centre and one of t-centre. If the start is like that instead, solve from the
// target to the start and undo the answer. If neither is, go by way of the solved cube.
#pragma once

#include <functional>

#include "cube/cube.hpp"
#include "solve/solution.hpp"

namespace shortcube {

using SolveCube = std::function<Solution(const Cube&, const Limits&, const OnSolution&)>;

// `on_found` hears of solutions as they come, not always shorter ones.
Solution reach_target(const Cube& start, const Cube& target, const SolveCube& solve,
                      const Limits& limits, const OnSolution& on_found);

}  // namespace shortcube
