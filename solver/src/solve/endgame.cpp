#include "solve/endgame.hpp"

#include <algorithm>

#include "endgame/centres.hpp"
#include "endgame/reductions.hpp"

namespace shortcube {
namespace {

constexpr Goal kReduced{"reduced", "reduced: all edges paired, no parity"};

constexpr double kListingShare = 0.4;  // the 3x3 gets the rest
constexpr double kStepsPerSecond = 2e8;
// Even the least width lists enough for the 15 moves of a flipped edge.
constexpr uint64_t kFewestSteps = 20'000'000;
constexpr uint64_t kStepsPerWidth = 2000;

// The 3x3 search knows a cube's length and not its score, so the best few get searches of their
// own.
constexpr size_t kFewestInAPool = 16;
constexpr size_t kPoolGrowth = 16;

constexpr size_t kWidthPerCentreLine = 100;
constexpr size_t kWidestCentreBeam = 100;

Reductions::Effort effort_for(const Limits& budget) {
  const Deadline deadline = budget.deadline.share(kListingShare);
  const uint64_t steps =
      kFewestSteps + (budget.width > 0
                          ? kStepsPerWidth * budget.width
                          : static_cast<uint64_t>(deadline.seconds_left() * kStepsPerSecond));
  return {steps, budget.memory, deadline};
}

}  // namespace

void solve_from_last_edges(const Chain& chain, const Cube& cube,
                           std::span<const SubgroupTables> subgroups, const Limits& budget,
                           const OnSolution& on_solution) {
  if (budget.deadline.has_passed()) return;
  const Reductions reductions(chain.puzzle(), cube, subgroups, budget.metric, effort_for(budget));
  std::vector<size_t> pools;
  for (size_t size = reductions.size(); size > kFewestInAPool; size /= kPoolGrowth)
    pools.push_back(size);
  pools.push_back(std::min(kFewestInAPool, reductions.size()));
  for (; !pools.empty(); pools.pop_back()) {
    const Pool pool = reductions.pool_of_best(pools.back());
    if (pool.size() == 0) continue;
    chain.finish_pool(pool, kReduced, budget.share(1.0 / static_cast<double>(pools.size())),
                      on_solution);
  }
}

void solve_from_last_centres(const Puzzle& puzzle, const Cube& cube, const SolveCube& solve,
                             const Limits& budget, const OnSolution& on_solution) {
  if (budget.deadline.has_passed()) return;
  const size_t width = budget.width == 0
                           ? kWidestCentreBeam
                           : std::min(budget.width / kWidthPerCentreLine, kWidestCentreBeam);
  const std::optional<Moves> centres =
      solve_last_centres(puzzle, cube, budget.metric, width, budget.deadline);
  if (!centres) return;
  solve(moved(cube, *centres), budget, [&](const Solution& rest) {
    const Moves moves = puzzle.shortened(joined({*centres, rest.moves()}), budget.metric);
    on_solution({{Step{kSolvedDirectly, moves}}});
  });
}

}  // namespace shortcube
