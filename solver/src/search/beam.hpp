// One beam search runs every stage: a pool of cubes in, a pool of cubes at the stage's goal out.
//
// For each total length in turn, the candidates are the children of the last level and the pool's
// cubes of that length, once for each free choice. Those at the goal join the new pool, and the
// best of the rest, with their twins merged, are the next level. The stage ends when the new pool
// is full, one level has brought enough, the crest of arrivals has passed, six levels have followed
// the first, or time is up. It also ends if nothing has arrived long after it should have.
#pragma once

#include <functional>

#include "search/level.hpp"
#include "search/pace.hpp"
#include "search/pool.hpp"
#include "search/stage_tables.hpp"
#include "search/work.hpp"

namespace shortcube {

// A level once its twins are merged, and the links by which it reached the goal.
struct LevelReport {
  int length;
  const Pages& nodes;
  std::span<const Link> to_goal;
  const Trails& trails;
};
using OnLevel = std::function<void(const LevelReport&)>;

// The next stage, which may be null, is asked which cubes it wants. The new pool may be empty.
Pool run_stage(const StageTables& tables, const StageTables* next, const Pool& pool,
               const StageBudget& budget, Arena& arena, Work& work, const OnLevel& on_level = {});

}  // namespace shortcube
