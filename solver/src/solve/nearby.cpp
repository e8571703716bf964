#include "solve/nearby.hpp"

#include <algorithm>
#include <new>

#include "direct/wing_search.hpp"

namespace shortcube {
namespace {

constexpr uint64_t kShortNodesAtAGlance = 20'000;
constexpr uint64_t kShortNodesPerWidth = 2000;
constexpr double kShortSearchShare = 0.85;  // of the time; only nearly solved cubes use it
// Of that, for a cube with next to no bonds, whose corners are nearly solved by chance.
constexpr double kShareWithoutBonds = 0.01;

constexpr size_t kGrowth = 6;  // from each bond beam to the next
constexpr size_t kFirstWidth = 200;
constexpr size_t kWidestAtAGlance = kFirstWidth * kGrowth;
// An answer that this many wider beams have not bettered is taken as final.
constexpr int kBeamsToSettle = 2;
// A beam that succeeds seldom needs more levels, so the last one is planned for these.
constexpr int kUsualLevels = 26;

// A short, narrow beam tells light scrambles from full ones better than their own scores do.
double share_of_time(BondBeam& beam, bool goal_is_solved) {
  constexpr double kMostShare = 0.8;
  // Those scores do not hold for other goals. But then the only other way is twice as long.
  if (!goal_is_solved) return 0.5;
  const int score = beam.run({.width = 128, .levels = 8}).best_score;
  const BondModel& model = beam.model();
  return kMostShare *
         std::clamp((score - model.hopeless) / (model.promising - model.hopeless), 0.0, 1.0);
}

}  // namespace

Nearby::Nearby(const ShortSearch& short_search, const Cube& cube, const Cube& goal,
               const Limits& limits)
    : short_search_(short_search),
      cube_(cube),
      goal_(goal),
      limits_(limits),
      beam_(short_search.puzzle(), cube, goal),
      bond_share_(share_of_time(beam_, goal == Cube::solved())) {}

void Nearby::glance(Best& best) {
  run_short({.nodes = kShortNodesAtAGlance}, best);
  for (size_t width = kFirstWidth; width <= kWidestAtAGlance; width *= kGrowth) {
    if (bond_share_ > 0 && !best.is_shortest()) follow_bonds(width, kNever, best);
  }
}

void Nearby::search_short(Best& best) {
  const bool timed = limits_.width == 0;
  const double share = bond_share_ > 0 ? 1 : kShareWithoutBonds;
  const auto nodes =
      timed
          ? UINT64_MAX
          : static_cast<uint64_t>(share * static_cast<double>(limits_.width * kShortNodesPerWidth));
  if (best.is_shortest()) return;
  const auto of_wings = solve_wings(short_search_.puzzle(), cube_, goal_, limits_.metric,
                                    {limits_.share(kShortSearchShare).deadline, nodes});
  if (of_wings) offer(*of_wings, best);
  run_short({limits_.share(share * kShortSearchShare).deadline, nodes}, best);
}

void Nearby::search_by_bonds(Best& best) {
  if (bond_share_ == 0) return;
  const bool timed = limits_.width == 0;
  const Deadline deadline = limits_.share(bond_share_).deadline;
  while (!best.is_shortest() && !deadline.has_passed() && beams_without_gain_ < kBeamsToSettle) {
    const double affordable = timed ? deadline.seconds_left() / seconds_per_width_ : limits_.width;
    const size_t in_memory = limits_.memory / BondBeam::kBytesPerWidth;
    const double widest = std::min<double>(affordable, in_memory);
    const auto next = static_cast<double>(last_width_ * kGrowth);
    if (widest < 1.5 * static_cast<double>(last_width_)) return;
    try {  // one wide beam finds more than two of half the width
      follow_bonds(static_cast<size_t>(widest < 3 * next ? widest : next), deadline, best);
    } catch (const std::bad_alloc&) {
      return;
    }
  }
}

void Nearby::run_short(const ShortLimits& limits, Best& best) {
  if (best.is_shortest()) return;
  const ShortResult result = short_search_.solve(cube_, limits_.metric, limits, goal_);
  best.rule_out_below(result.lower_bound);
  if (result.moves) offer(*result.moves, best);
}

void Nearby::follow_bonds(size_t width, const Deadline& deadline, Best& best) {
  const double started = now();
  const BondBeamResult result = beam_.run({.width = width, .deadline = deadline});
  const double nodes = static_cast<double>(width) * std::max(result.levels, 1);
  seconds_per_width_ = (now() - started) / nodes * kUsualLevels;
  last_width_ = width;
  if (has_found_any()) ++beams_without_gain_;
  if (result.moves) offer(short_search_.puzzle().shortened(*result.moves, limits_.metric), best);
}

void Nearby::offer(const Moves& moves, Best& best) {
  if (moves.size() < length_) beams_without_gain_ = 0;
  length_ = std::min(length_, moves.size());
  best.offer({{{"solved directly", moves}}});
}

}  // namespace shortcube
