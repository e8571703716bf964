// Other answers that differ from the best in a few moves. A lucky answer may be far shorter than
// all else that the search found, and these are then its runners-up.
#pragma once

#include "search/best.hpp"

namespace shortcube {

// The moves that a detour has at most. For a 5x5 the first takes some 10 ms, and the second 100.
enum class Detours { kUpToFour = 4, kUpToSix = 6 };

// Tells of those that `best` may have room for, perhaps more than once. A detour lies within one
// step, so every goal still holds.
void find_detours(const Puzzle& puzzle, const Cube7& start, const Best& best, Detours which,
                  const Limits& limits, const OnSolution& on_solution);

}  // namespace shortcube
