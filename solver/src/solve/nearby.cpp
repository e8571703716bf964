#include "solve/nearby.hpp"

#include <algorithm>
#include <new>

namespace shortcube {
namespace {

constexpr uint64_t kShortNodesAtAGlance = 250'000;
constexpr uint64_t kShortNodesWithoutBonds = 20'000;
constexpr uint64_t kShortNodesPerWidth = 2000;
// Of the budget, for a cube with next to no bonds, whose corners are nearly solved by chance.
constexpr double kShareWithoutBonds = 0.01;

constexpr size_t kGrowth = 6;  // from each bond beam to the next
constexpr size_t kFirstWidth = 200;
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

Nearby::Nearby(const OpenTables& tables, const Cube7& cube, const Cube7& goal, const Limits& limits)
    : puzzle_(tables.chain.puzzle()),
      near_(tables.open<ShortSearch>(
          goal == Cube7::solved() ? Need::kNearSolved : Need::kNearTarget, limits)),
      cube_(cube),
      goal_(goal),
      limits_(limits),
      beam_(puzzle_, cube, goal),
      bond_share_(share_of_time(beam_, goal == Cube7::solved())) {}

void Nearby::glance(const Limits& budget, Best& best) {
  run_short({.nodes = bond_share_ > 0 ? kShortNodesAtAGlance : kShortNodesWithoutBonds}, best);
  for (size_t width = kFirstWidth; width <= budget.width; width *= kGrowth) {
    if (bond_share_ > 0 && !best.is_shortest()) follow_bonds(width, kNever, best);
  }
}

void Nearby::search_short(const Limits& budget, Best& best) {
  const double share = bond_share_ > 0 ? 1 : kShareWithoutBonds;
  const double nodes = share * static_cast<double>(budget.width * kShortNodesPerWidth);
  run_short(
      {budget.deadline.share(share), budget.width == 0 ? UINT64_MAX : static_cast<uint64_t>(nodes)},
      best);
}

void Nearby::check_changed_tables(const Limits& budget) {
  constexpr auto kChanged = TableStore::Which::kChangedSinceBuilt;
  if (near_ && !is_intact(*near_->store, budget, kChanged)) near_.reset();
}

bool Nearby::near_is_intact() {
  if (near_ && !is_intact(*near_->store, limits_)) near_.reset();
  return near_.has_value();
}

void Nearby::search_by_bonds(const Limits& budget, Best& best) {
  if (bond_share_ == 0) return;
  const bool timed = budget.width == 0;
  const Deadline deadline = budget.deadline.share(bond_share_);
  while (!best.is_shortest() && !deadline.has_passed() && beams_without_gain_ < kBeamsToSettle) {
    const double affordable = timed ? deadline.seconds_left() / seconds_per_width_ : budget.width;
    const size_t in_memory = budget.memory / beam_.bytes_per_width();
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
  if (!near_) return;
  const ShortResult result = near_->reader->solve(cube_, limits_.metric, limits, goal_);
  best.rule_out_below(result.lower_bound, [this] { return near_is_intact(); });
  if (result.moves) offer(*result.moves, best);
}

void Nearby::follow_bonds(size_t width, const Deadline& deadline, Best& best) {
  const double started = now();
  const int further = std::max(0, beam_.model().reach - BondModel::kReachOfFive);
  BondBeamLimits limits{.width = width, .deadline = deadline};
  limits.levels += 2 * further;
  const BondBeamResult result = beam_.run(limits);
  const double nodes = static_cast<double>(width) * std::max(result.levels, 1);
  seconds_per_width_ = (now() - started) / nodes * (kUsualLevels + further);
  last_width_ = width;
  if (has_found_any()) ++beams_without_gain_;
  if (result.moves) offer(puzzle_.shortened(*result.moves, limits_.metric), best);
}

void Nearby::offer(const Moves& moves, Best& best) {
  if (moves.size() < length_) beams_without_gain_ = 0;
  length_ = std::min(length_, moves.size());
  best.offer({{Step{kSolvedDirectly, moves}}});
}

}  // namespace shortcube
