// Runs a chain as often as it takes: again if a beam comes back empty, once early for a user who
// may stop it, and in small steps if the disk is slow.
#pragma once

#include "platform/disk.hpp"
#include "search/chain.hpp"

namespace shortcube {

// Of the pass that opens every solve.
constexpr size_t kNarrowWidth = 500;

// At the limits' width if they have one, and otherwise until their deadline.
void run_passes(const Chain& chain, const Disk& disk, const Cube7& cube, const Limits& limits,
                const OnSolution& on_solution);

}  // namespace shortcube
