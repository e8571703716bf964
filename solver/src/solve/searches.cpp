#include "solve/searches.hpp"

#include <algorithm>
#include <array>

#include "endgame/centres.hpp"
#include "endgame/reductions.hpp"
#include "solve/already_3x3.hpp"
#include "solve/endgame.hpp"
#include "solve/passes.hpp"

namespace shortcube {
namespace {

// No width makes the stages' answer this much shorter than the narrow pass's.
constexpr size_t kMostGainFromWidth = 15;

// A damaged table can lead a search astray.
OnSolution if_it_solves(const Job& job, Best& best) {
  return [&job, &best](const Solution& found) {
    const Cube7 reached = moved(job.start, found.moves());
    if (job.tables.chain.puzzle().are_alike(reached, Cube::solved())) best.offer(found);
  };
}

void run_method(const Job& job, const Limits& limits, Best& best) {
  const Chain& chain = job.tables.chain;
  const OnSolution offer = if_it_solves(job, best);
  const std::optional<Already3x3> small = already_3x3(chain.puzzle(), job.start);
  if (!small) return run_passes(chain, job.tables.disk, job.start, limits, offer);
  chain.finish_alone(job.start, limits, [&](const Solution& found) {
    offer({{Step{small->goal,
                 chain.puzzle().shortened(small->turns_for(found.moves()), limits.metric)}}});
  });
}

void narrow_pass(Job& job, const Limits& budget, Best& best) {
  Best own({}, budget.answers);
  run_method(job, budget, own);
  if (!own.has_any()) return job.tables.store.verify();  // intact tables all but never fail
  job.narrow_length = own.length();
  best.offer_all(own);
}

void wide_pass(Job& job, const Limits& budget, Best& best) {
  const bool out_of_reach =
      best.has_any() && best.length() + kMostGainFromWidth < job.narrow_length;
  if (!out_of_reach) run_method(job, budget, best);
}

void last_edges(Job& job, const Limits& budget, Best& best) {
  const Chain& chain = job.tables.chain;
  if (chain.puzzle().is_large() || !has_only_edges_to_reduce(chain.puzzle(), job.start)) return;
  const auto subgroups = job.tables.open<std::vector<SubgroupTables>>(Need::kLastEdges, budget);
  if (!subgroups || !is_intact(*subgroups->store, budget)) return;
  solve_from_last_edges(chain, job.start, *subgroups->reader, budget, if_it_solves(job, best));
}

void last_centres(Job& job, const Limits& budget, Best& best) {
  const Puzzle& puzzle = job.tables.chain.puzzle();
  if (puzzle.is_large() || !has_only_last_centres_left(puzzle, job.start)) return;
  solve_from_last_centres(puzzle, job.start, job.solve_leg, budget, best.listener());
}

void finisher_alone(Job& job, const Limits& budget, Best& best) {
  const OnSolution offer = if_it_solves(job, best);
  job.tables.chain.finish_alone(job.start, budget, [&](Solution found) {
    found.is_shortest = found.is_shortest && is_intact(job.tables.store, job.limits);
    offer(found);
  });
}

// Takes no time unless a file has been written to, or copied, since it was built.
void check_changed_tables(Job& job, const Limits& budget, Best& /*best*/) {
  is_intact(job.tables.store, budget, TableStore::Which::kChangedSinceBuilt);
  if (job.nearby) job.nearby->check_changed_tables(budget);
}

template <void (Nearby::*kSearch)(const Limits&, Best&)>
void nearby(Job& job, const Limits& budget, Best& best) {
  if (!job.limits.is_random) (job.nearby.value().*kSearch)(budget, best);
}

void bonds_unless_3x3(Job& job, const Limits& budget, Best& best) {
  if (job.limits.is_random || already_3x3(job.tables.chain.puzzle(), job.start)) return;
  job.nearby.value().search_by_bonds(budget, best);
}

void two_legs(Job& job, const Limits& budget, Best& best) {
  if (job.nearby.value().has_found_any()) return;
  by_way_of_solved(job.tables.chain.puzzle(), job.start, job.target, job.solve_leg, budget,
                   best.listener());
}

constexpr Search kGlance{nearby<&Nearby::glance>, {.width = 1200}};
// Only cubes that are nearly solved use these shares: any other is dismissed in milliseconds.
constexpr Search kLastEdges{last_edges, {.share = 0.6}};
constexpr Search kLastCentres{last_centres, {.share = 0.4}};
constexpr Search kShortSearch{nearby<&Nearby::search_short>, {.share = 0.85}};

constexpr std::array kOpeningFinisher{Search{finisher_alone, {.width = kNarrowWidth}}};
constexpr std::array kRestFinisher{Search{finisher_alone}};

constexpr std::array kOpeningToSolved{kGlance, Search{narrow_pass, {.width = kNarrowWidth}},
                                      Search{last_edges, {.width = kNarrowWidth}},
                                      Search{last_centres, {.width = kNarrowWidth}}};
constexpr std::array kRestToSolved{kLastEdges, kLastCentres, kShortSearch, Search{bonds_unless_3x3},
                                   Search{wide_pass}};

constexpr std::array kOpeningBetween{kGlance, Search{two_legs, {.width = kNarrowWidth}}};
constexpr std::array kRestBetween{kShortSearch, Search{nearby<&Nearby::search_by_bonds>},
                                  Search{two_legs}};

}  // namespace

constexpr Search kCheckOfChangedTables{check_changed_tables, {.share = 0.05}};
constexpr Searches kWithoutStages{kOpeningFinisher, kRestFinisher};
constexpr Searches kToSolved{kOpeningToSolved, kRestToSolved};
constexpr Searches kBetweenMixedCentres{kOpeningBetween, kRestBetween};

Limits Budget::of(const Limits& whole) const {
  if (width == 0) return whole.share(share);
  return {.width = width,
          .memory = whole.memory,
          .metric = whole.metric,
          .warn = whole.warn,
          .answers = whole.answers};
}

}  // namespace shortcube
