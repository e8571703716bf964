#include "solve/engine.hpp"

#include <algorithm>
#include <new>

#include "direct/corners.hpp"
#include "direct/fallback.hpp"
#include "direct/short_search.hpp"
#include "solve/chain.hpp"

namespace shortcube {
namespace {

// Keeps the shortest solution offered.
class Best {
 public:
  explicit Best(const OnSolution& on_better) : on_better_(on_better) {}

  void offer(const Solution& solution) {
    if (solution.moves().size() >= length_) return;
    solution_ = solution;
    length_ = solution.moves().size();
    if (on_better_) on_better_(solution_);
  }

  size_t length() const { return length_; }
  Solution result(bool is_shortest) const { return {solution_.steps, is_shortest}; }

 private:
  const OnSolution& on_better_;
  Solution solution_;
  size_t length_ = SIZE_MAX;
};

}  // namespace

struct Engine::Parts {
  explicit Parts(TableStore& store)
      : chain(store), corners(store), short_search(store), table_bytes(store.mapped_bytes()) {}

  // One pass, unless a beam comes back empty or memory runs out.
  void run_passes(const Cube& cube, Limits limits, Best& best) const {
    bool found = false;
    for (int pass = 0; pass < kMostPasses && !found && now() < limits.deadline; ++pass) {
      try {
        chain.run(cube, {limits}, [&](const Solution& solution) {
          found = true;
          best.offer(solution);
        });
        limits.width *= 3;
      } catch (const std::bad_alloc&) {
        limits.memory /= 3;
      }
    }
  }

  Chain chain;
  CornerSolver corners;
  ShortSearch short_search;
  size_t table_bytes;
};

Engine::Engine(TableStore& store) : parts_(std::make_unique<Parts>(store)) {}
Engine::~Engine() = default;

Solution Engine::solve_5x5(const Cube& cube, const Limits& limits,
                           const OnSolution& on_better) const {
  const bool timed = limits.width == 0;
  Limits wide = limits;
  if (wide.memory == 0) wide.memory = memory_beside(parts_->table_bytes);
  if (!timed) {
    wide.deadline = kNever;
    wide.width = std::max(wide.width, static_cast<size_t>(Pace::kNarrowest));
  }

  Best best(on_better);
  best.offer(
      {{{"solved three pieces at a time", shortened(solve_by_cycles(cube), limits.metric)}}});
  if (best.length() == 0) return best.result(true);

  // This ignores the deadline: it takes milliseconds, and saves hundreds of moves.
  const Limits narrow{kNever, timed ? kNarrowWidth : std::min(kNarrowWidth, wide.width),
                      wide.memory, limits.metric};
  parts_->run_passes(cube, narrow, best);

  const ShortResult direct =
      parts_->short_search.solve(cube, limits.metric,
                                 {now() + (wide.deadline - now()) * kShortSearchShare,
                                  timed ? UINT64_MAX : wide.width * kShortNodesPerWidth});
  if (direct.moves) best.offer({{{"solved directly", *direct.moves}}});
  const auto is_shortest = [&] {
    return direct.moves || best.length() <= static_cast<size_t>(direct.lower_bound);
  };

  if (!is_shortest() && wide.width != narrow.width) parts_->run_passes(cube, wide, best);
  return best.result(is_shortest());
}

Solution Engine::solve_3x3(const Cube& cube, const Limits& limits,
                           const OnSolution& on_better) const {
  Best best(on_better);
  TwoPhaseBudget budget = parts_->chain.finish_budget(limits);
  budget.give_up = kNever;
  const auto outcome = parts_->chain.two_phase().solve(
      Pool::of(cube), budget, [&](const Partial& /*nothing*/, const Moves& moves) {
        Solution solution{{{"solved", moves}}};
        solution.shorten(kOuterAndWideTurns);
        best.offer(solution);
      });
  if (best.length() == SIZE_MAX) throw TableError::with_remedy("the 3x3 tables are damaged");
  return best.result(outcome.exhausted);
}

Solution Engine::solve_2x2(const Cube& cube) const {
  return {{{"solved", parts_->corners.solve(cube)}}, true};
}

}  // namespace shortcube
