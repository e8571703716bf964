#include "solve/engine.hpp"

#include <algorithm>
#include <utility>

#include "direct/fallback.hpp"
#include "solve/already_3x3.hpp"
#include "solve/nearby.hpp"
#include "solve/target.hpp"

namespace shortcube {
namespace {

// No width makes the stages' answer this much shorter than the narrow pass's.
constexpr size_t kMostGainFromWidth = 15;

}  // namespace

Solution fallback(const Puzzle& puzzle, const Cube& cube, MoveSet metric) {
  return {
      {{"solved three pieces at a time", puzzle.shortened(solve_by_cycles(cube, puzzle), metric)}}};
}

std::vector<TableJob> Engine::table_jobs(const Method& method) {
  std::vector<TableJob> jobs = shortcube::table_jobs(method);
  if (has_direct_methods(method.puzzle)) {
    jobs.emplace_back(
        [&method](TableStore& store) { const ShortSearch search(store, method.puzzle); });
  }
  return jobs;
}

Engine::Engine(const Method& method, TableStore store)
    : store_(std::move(store)),
      chain_(method, store_),
      short_search_(has_direct_methods(method.puzzle)
                        ? std::make_optional<ShortSearch>(store_, method.puzzle)
                        : std::nullopt),
      disk_(store_.mappings()),
      memory_(memory_beside(disk_.table_bytes(), method.bytes_in_all)) {}

Limits Engine::completed(Limits limits) const {
  if (limits.memory == 0) limits.memory = memory_;
  if (limits.width > 0) limits.width = std::max<size_t>(limits.width, Pace::kNarrowest);
  return limits;
}

Solution Engine::solve(const Cube& cube, const Limits& limits, const OnSolution& on_better) const {
  if (!chain_.stages().empty()) return solve_in_stages(cube, completed(limits), on_better);
  Best best(on_better);
  chain_.finish_alone(cube, limits, best.listener());
  if (!best.has_any())
    throw damaged_tables("the " + chain_.puzzle().name() + " tables are damaged");
  return best.result();
}

Solution Engine::solve_in_stages(const Cube& cube, const Limits& limits,
                                 const OnSolution& on_better) const {
  const Limits narrow{
      .width = limits.width == 0 ? kNarrowWidth : std::min(kNarrowWidth, limits.width),
      .memory = limits.memory,
      .metric = limits.metric};
  Nearby nearby(short_search_.value(), cube, Cube::solved(), limits);
  Best opening;
  nearby.glance(opening);
  Best by_method;
  if (!opening.is_shortest()) run_method(cube, narrow, by_method);
  if (by_method.has_any()) opening.offer(by_method.result());
  if (!opening.has_any()) opening.offer(fallback(chain_.puzzle(), cube, limits.metric));

  Best best(on_better);
  best.offer(opening.result());
  nearby.search_short(best);
  if (!already_3x3(chain_.puzzle(), cube)) nearby.search_by_bonds(best);
  const bool out_of_reach =
      by_method.has_any() && best.length() + kMostGainFromWidth < by_method.length();
  if (!best.is_shortest() && !out_of_reach && limits.width != narrow.width) {
    run_method(cube, limits, best);
  }
  return best.result();
}

void Engine::run_method(const Cube& cube, const Limits& limits, Best& best) const {
  const std::optional<Already3x3> small = already_3x3(chain_.puzzle(), cube);
  if (!small) return run_passes(chain_, disk_, cube, limits, best);
  chain_.finish_alone(cube, limits, [&](const Solution& found) {
    best.offer({{{small->goal, shortened(small->turns_for(found.moves()), limits.metric)}}});
  });
}

Solution Engine::connect(const Cube& start, const Cube& target, const Limits& asked,
                         const OnSolution& on_better) const {
  const Limits limits = completed(asked);
  const SolveCube solve_leg = [this](const auto&... task) { return solve(task...); };
  Nearby nearby(short_search_.value(), with_edges_renamed(start, target),
                with_edges_renamed(target, target), limits);
  Best opening;
  nearby.glance(opening);
  if (!opening.has_any() && limits.width == 0) {
    opening.offer(by_way_of_solved(chain_.puzzle(), start, target, solve_leg, limits.share(0), {}));
  }

  Best best(on_better);
  if (opening.has_any()) best.offer(opening.result());
  nearby.search_short(best);
  nearby.search_by_bonds(best);
  if (!nearby.has_found_any())
    by_way_of_solved(chain_.puzzle(), start, target, solve_leg, limits, best.listener());
  return best.result();
}

}  // namespace shortcube
