#include "solve/engine.hpp"

#include <algorithm>
#include <new>
#include <optional>

#include "direct/corners.hpp"
#include "direct/fallback.hpp"
#include "solve/as_3x3.hpp"
#include "solve/chain.hpp"
#include "solve/nearby.hpp"
#include "solve/target.hpp"
#include "tables/disk.hpp"

namespace shortcube {
namespace {

// While beams come back empty. They circle near a stage's goal, or no cube of a pool can start the
// next stage; symmetric cubes do both. A few random moves first spoil whatever was special.
struct Try {
  bool remembers;
  size_t stirring;
};
constexpr auto kTries = std::to_array<Try>({{false, 0},
                                            {true, 0},
                                            {true, 1},
                                            {true, 2},
                                            {true, 3},
                                            {true, 4},
                                            {true, 6},
                                            {true, 10},
                                            {true, 20},
                                            {true, 20}});

constexpr size_t kPassGrowth = 3;  // on a slow disk

// A long solve first banks a good answer with this share of its time, for a user who stops it.
constexpr double kBankingShare = 1.0 / 40;
constexpr double kShortestBankingPass = 0.25;  // seconds

// No width makes the stages' answer this much shorter than the narrow pass's.
constexpr size_t kMostGainFromWidth = 15;

// Tables are read before the wide pass, rather than during it, if that takes this many seconds...
constexpr double kNoticeableReading = 1;
// ...and not at all if it takes more than this share of the time.
constexpr double kMostReadingShare = 0.75;

}  // namespace

Solution fallback(const Cube& cube, MoveSet metric) {
  return {{{"solved three pieces at a time", shortened(solve_by_cycles(cube), metric)}}};
}

struct Engine::Parts {
  explicit Parts(TableStore& store)
      : chain(store), corners(store), short_search(store), disk(store.mappings()) {}

  Limits completed(Limits limits) const {
    if (limits.memory == 0) limits.memory = memory_beside(disk.table_bytes());
    if (limits.width > 0) limits.width = std::max<size_t>(limits.width, Pace::kNarrowest);
    return limits;
  }

  // One pass, unless a beam comes back empty or memory runs out.
  void run_passes(const Cube& cube, Limits limits, Best& best) const {
    bool found = false;
    Random random(0);
    for (const auto [remembers, stirring] : kTries) {
      if (found || limits.seconds_left() == 0) return;
      const Moves stir = random_moves(random, stirring, kOuterAndWideTurns);
      try {
        chain.run(moved(cube, stir), {.limits = limits, .remembers = remembers},
                  [&](Solution solution) {
                    found = true;
                    Moves& first = solution.steps.front().moves;
                    first.insert(first.begin(), stir.begin(), stir.end());
                    solution.shorten(limits.metric);
                    best.offer(solution);
                  });
      } catch (const std::bad_alloc&) {
        limits.memory /= 3;
      }
    }
  }

  void run_against_the_clock(const Cube& cube, const Limits& limits, Best& best) const {
    const double reading = disk.seconds_to_read();
    if (reading > kNoticeableReading) {
      if (reading > kMostReadingShare * limits.seconds_left()) {
        return run_growing_passes(cube, limits, best);
      }
      disk.read_all(limits.share(kMostReadingShare).deadline);
    }
    const Limits banking = limits.share(kBankingShare);
    if (banking.seconds_left() >= kShortestBankingPass) run_passes(cube, banking, best);
    run_passes(cube, limits, best);
  }

  // When the disk sets the pace, no plan holds. Each pass finds in memory what the last one read.
  void run_growing_passes(const Cube& cube, Limits limits, Best& best) const {
    for (limits.width = kNarrowWidth * kPassGrowth;
         limits.seconds_left() > 0 && limits.width < limits.memory / sizeof(Node);
         limits.width *= kPassGrowth) {
      run_passes(cube, limits, best);
    }
  }

  // Returns whether the last answer is the 3x3's shortest.
  bool run_two_phase(const Cube& cube, const Limits& limits,
                     const std::function<void(const Moves&)>& on_finish) const {
    TwoPhaseBudget budget = chain.finish_budget(limits);
    budget.give_up = kNever;
    return chain.two_phase()
        .solve(Pool::of(cube), budget, [&](const Partial&, const Moves& end) { on_finish(end); })
        .exhausted;
  }

  // By the stages, unless the cube is a 3x3 already.
  void solve_in_full(const Cube& cube, const Limits& limits, Best& best) const {
    if (const std::optional<As3x3> small = as_3x3(cube)) {
      run_two_phase(cube, limits, [&](const Moves& moves) {
        best.offer({{{small->goal, shortened(small->turns_for(moves), limits.metric)}}});
      });
    } else if (limits.width > 0) {
      run_passes(cube, limits, best);
    } else if (limits.seconds_left() > 0) {
      run_against_the_clock(cube, limits, best);
    }
  }

  Chain chain;
  CornerSolver corners;
  ShortSearch short_search;
  Disk disk;
};

Engine::Engine(TableStore& store) : parts_(std::make_unique<Parts>(store)) {}
Engine::~Engine() = default;

Solution Engine::solve_5x5(const Cube& cube, const Limits& asked,
                           const OnSolution& on_better) const {
  const Limits limits = parts_->completed(asked);
  const Limits narrow{kNever,
                      limits.width == 0 ? kNarrowWidth : std::min(kNarrowWidth, limits.width),
                      limits.memory, limits.metric};
  Nearby nearby(parts_->short_search, cube, Cube::solved(), limits);
  Best opening;
  nearby.glance(opening);
  Best in_full;
  if (!opening.is_shortest()) parts_->solve_in_full(cube, narrow, in_full);
  if (in_full.has_any()) opening.offer(in_full.result());
  if (!opening.has_any()) opening.offer(fallback(cube, limits.metric));

  Best best(on_better);
  best.offer(opening.result());
  nearby.search(best);
  const bool out_of_reach =
      in_full.has_any() && best.length() + kMostGainFromWidth < in_full.length();
  if (!best.is_shortest() && !out_of_reach && limits.width != narrow.width) {
    parts_->solve_in_full(cube, limits, best);
  }
  return best.result();
}

Solution Engine::connect_5x5(const Cube& start, const Cube& target, const Limits& asked,
                             const OnSolution& on_better) const {
  const Limits limits = parts_->completed(asked);
  const SolveCube solve = [this](const auto&... task) { return solve_5x5(task...); };
  Nearby nearby(parts_->short_search, with_edges_renamed(start, target),
                with_edges_renamed(target, target), limits);
  Best opening;
  nearby.glance(opening);
  if (!opening.has_any() && limits.width == 0) {
    opening.offer(by_way_of_solved(start, target, solve, limits.share(0), {}));
  }

  Best best(on_better);
  if (opening.has_any()) best.offer(opening.result());
  nearby.search(best);
  if (nearby.length() == SIZE_MAX) by_way_of_solved(start, target, solve, limits, best.listener());
  return best.result();
}

Solution Engine::solve_3x3(const Cube& cube, const Limits& limits,
                           const OnSolution& on_better) const {
  Best best(on_better);
  const bool proven = parts_->run_two_phase(cube, limits, [&](const Moves& moves) {
    best.offer({{{"solved", shortened(moves, kOuterAndWideTurns)}}});
  });
  if (!best.has_any()) throw TableError::with_remedy("the 3x3 tables are damaged");
  if (proven) best.rule_out_below(best.length());
  return best.result();
}

Solution Engine::solve_2x2(const Cube& cube) const {
  return {{{"solved", parts_->corners.solve(cube)}}, true};
}

}  // namespace shortcube
