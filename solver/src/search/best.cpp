#include "search/best.hpp"

#include <algorithm>

#include "platform/random.hpp"
#include "search/runs.hpp"

namespace shortcube {
namespace {

uint64_t hash_of_runs(const Moves& moves) {
  uint64_t hash = 1;
  Twist twist = 0;
  for (size_t at = 0; at < moves.size(); ++at) {
    twist = add_twists(twist, moves[at].twist());
    if (at + 1 < moves.size() && moves[at + 1].axis() == moves[at].axis()) continue;
    hash = mixed(hash + Run::of(moves[at].axis(), std::exchange(twist, 0)).index);
  }
  return hash;
}

}  // namespace

void Best::offer(const Solution& solution) {
  const Moves moves = solution.moves();
  if (solution.is_shortest) rule_out_below(moves.size());
  if (moves.size() >= length_to_beat()) return;
  const Kept next{solution.steps, moves.size(), hash_of_runs(moves)};
  if (const auto twin = std::ranges::find(kept_, next.runs, &Kept::runs); twin != kept_.end()) {
    if (twin->length <= next.length) return;
    kept_.erase(twin);
  }
  kept_.insert(std::ranges::upper_bound(kept_, next.length, {}, &Kept::length), next);
  while (kept_.size() > wanted_ || kept_.back().length > 2 * length()) kept_.pop_back();
  if (on_better_) on_better_(solution_of(next));
}

size_t Best::length_to_beat() const {
  if (!has_any()) return SIZE_MAX;
  return kept_.size() < wanted_ ? 2 * length() + 1 : kept_.back().length;
}

std::vector<Solution> Best::all() const {
  std::vector<Solution> solutions(kept_.size());
  std::ranges::transform(kept_, solutions.begin(), std::bind_front(&Best::solution_of, this));
  return solutions;
}

}  // namespace shortcube
