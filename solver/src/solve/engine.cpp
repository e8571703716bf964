#include "solve/engine.hpp"

#include <algorithm>

#include "solve/passes.hpp"
#include "solve/table_sets.hpp"

namespace shortcube {
namespace {

void run_each(std::span<const Search> searches, Job& job, Best& best) {
  for (const Search& search : searches) {
    if (!best.is_shortest()) search.run(job, search.budget.of(job.limits), best);
  }
}

}  // namespace

Engine::Engine(const Method& method, const TableStore& folder)
    : tables_(method, folder),
      memory_(memory_beside(megabytes_of_tables(method) * 1'000'000, method.bytes_in_all)) {}

Limits Engine::completed(Limits limits) const {
  if (limits.memory == 0) limits.memory = memory_;
  if (limits.width > 0) limits.width = std::max(limits.width, kNarrowWidth);
  return limits;
}

SolveCube Engine::leg_solver() const {
  return [this](const auto&... leg) { return solve(leg...); };
}

Solution Engine::solve(const Cube7& cube, const Limits& asked, const OnSolution& on_better) const {
  const Limits limits = completed(asked);
  const Cube7 solved;
  Job job{tables_, cube, solved, limits, leg_solver()};
  if (tables_.chain.stages().empty()) return run(kWithoutStages, job, on_better);
  job.nearby.emplace(tables_, cube, solved, limits);
  return run(kToSolved, job, on_better);
}

Solution Engine::connect(const Cube7& start, const Cube7& target, const Limits& asked,
                         const OnSolution& on_better) const {
  const Limits limits = completed(asked);
  Job job{tables_, start, target, limits, leg_solver()};
  job.nearby.emplace(tables_, with_edges_renamed(start, target), with_edges_renamed(target, target),
                     limits);
  return run(kBetweenMixedCentres, job, on_better);
}

Solution Engine::run(const Searches& searches, Job& job, const OnSolution& on_better) const {
  Best opening({}, job.limits.answers);
  run_each(searches.opening, job, opening);
  Best best(on_better, job.limits.answers);
  best.offer_all(opening);
  run_each({&kCheckOfChangedTables, 1}, job, best);
  const bool is_all_done = best.has_any() && job.limits.width == kNarrowWidth;
  if (!is_all_done) run_each(searches.rest, job, best);
  if (best.has_any()) return best.result();
  tables_.store.verify();
  throw NothingFound();
}

}  // namespace shortcube
