#include "two_phase/attempt.hpp"

#include <algorithm>
#include <utility>

namespace shortcube {
namespace {

// One cube in a hundred is this near in phase 2. Finding another costs less than going deeper.
constexpr int kLongestPhase2 = 10;
// A pool that misses this often holds only hard cubes, such as the superflip and its neighbours.
constexpr uint64_t kMostShallowMisses = 500;
// Those get a full search. So does a lone cube, whose answer may then be proven shortest.
constexpr int kLongestPhase2Ever = 18;
// With fewer moves left, too few cubes can finish phase 1 to pay for trying pre-moves.
constexpr int kShortestPhase1AfterPreMoves = 9;
constexpr size_t kMostWaysInHand = 4096;
constexpr size_t kKeysPerNode = 16;  // a filter gains as many in a node's time

// Of both phases, with so many still to come in the first. A runner-up must have a phase 2 that
// the filter covers: such tries are so much cheaper that they bring more finishes in the same time.
int most_moves_after(int spent, int in_phase1, const Standing& standing) {
  return std::max(standing.best - 1 - spent,
                  std::min(standing.to_beat - 1 - spent, in_phase1 + FinishFilter::kLongest));
}

}  // namespace

Attempter::Attempter(const Phase1& phase1, const Phase2& phase2, const Pool& pool, GoOn go_on)
    : phase1_(
          phase1,
          [this](uint32_t way, Moves& moves) {
            family_ != nullptr ? try_members(moves) : try_phase2(ways_[way], moves);
          },
          [this](size_t nodes) { return goes_on_after(nodes); }),
      finish_filter_(phase1.filter),
      phase2_(phase2),
      pool_(pool),
      go_on_(std::move(go_on)) {
  for (const Move move : outer_turns_) {
    turns_[move.index] = Cube3::of(move);
    orders_of_turns_[move.index] = Order::of(turns_[move.index]);
  }
}

Attempt Attempter::attempt(const Part& part, const Standing& standing) {
  attempt_ = {standing};
  next_check_ = 0;
  family_ = part.family;
  if (family_ != nullptr) try_family(part);
  for (size_t place = part.cubes.first; place < part.cubes.end() && !has_ended(); ++place) {
    try_every_way(place, part);
  }
  finish_ways();
  return attempt_;
}

void Attempter::try_family(const Part& part) {
  // With a longer phase 2, the filter would take longer to fill than the search to run.
  const int affordable = std::min(FamilyFilter::kLongest, part.longest - Descents::kFarthest);
  const int other_moves =
      std::min(attempt_.before.to_beat - 1 - part.longest, family_->shortest() + affordable);
  if (other_moves < family_->shortest()) return;
  goes_on_after(family_filter_.fill(*family_, other_moves) / kKeysPerNode);
  const uint32_t branches =
      part.piece == Part::kWhole ? (1U << Phase1Graph::kMoveCount) - 1 : 1U << part.piece;
  phase1_.search_for_family(family_->inverse, part.longest, branches, family_filter_);
}

void Attempter::try_members(const Moves& moves) {
  Order effect{Slots::identity()};
  for (const Move move : moves) effect = effect.then(orders_of_turns_[move.index]);
  for (const auto& [order, place, length] : family_->members) {
    const int limit = most_moves_after(length + static_cast<int>(moves.size()), 0, attempt_.before);
    if (limit < 0) break;
    if (!finish_filter_.may_finish(order.then(effect).key(), limit)) continue;
    const Partial partial = pool_[place];
    const Cube3 held = pool_.puzzle().as_3x3(family_->frame(pool_.cube_after(partial)));
    Moves own = moves;
    try_phase2({held.inverse(), order, place, partial.length, family_->frame, true}, own);
  }
}

void Attempter::try_every_way(size_t place, const Part& part) {
  static const Symmetry next_axis = Symmetry::cycle_axes();
  const Partial partial = pool_[place];
  const bool whole = part.piece == Part::kWhole;
  const Cube cube = pool_.cube_after(partial);
  Symmetry frame;
  for (int axis = 0; axis < kAxes; ++axis, frame = frame.then(next_axis)) {
    const Cube3 held = pool_.puzzle().as_3x3(frame(cube));
    for (const bool inverted : {false, true}) {
      if (!whole && part.piece % Part::kHolds != 2 * axis + int{inverted}) continue;
      const Cube3 own = inverted ? held.inverse() : held;
      const Way way{own, Order::of(own), place, partial.length, frame, inverted};
      if (part.piece < Part::kHolds) try_phase1(way, part.shortest, part.longest);
      if (whole) add_pre_moves(way, part.longest, outer_turns_);
      if (part.piece < Part::kHolds) continue;
      add_pre_moves(way, part.longest, {&outer_turns_[part.piece / Part::kHolds - 1], 1});
    }
  }
}

void Attempter::add_pre_moves(const Way& way, int left, std::span<const Move> choices) {
  if (left <= kShortestPhase1AfterPreMoves || left > Phase1Search::kLongest || has_ended()) return;
  for (const Move move : choices) {
    if (way.pre_move_count > 0 && !may_follow(move, way.pre_moves[way.pre_move_count - 1])) {
      continue;
    }
    Way next = way;
    next.cube = turns_[move.index].then(way.cube);
    next.order = orders_of_turns_[move.index].then(way.order);
    next.pre_moves[next.pre_move_count++] = move;
    // Phase 2 can itself end in one of its own moves.
    if (!contains(kPhase2Moves, move)) try_phase1(next, left - 1, left - 1);
    add_pre_moves(next, left - 1, outer_turns_);
  }
}

void Attempter::try_phase1(const Way& way, int shortest, int longest) {
  if (ways_.size() == kMostWaysInHand) finish_ways();
  goes_on_after(1);
  ways_.push_back(way);
  const int in_both_phases =
      most_moves_after(way.spent + way.pre_move_count, longest, attempt_.before);
  phase1_.add(way.cube, way.order, {shortest, longest, in_both_phases},
              static_cast<uint32_t>(ways_.size() - 1));
}

void Attempter::finish_ways() {
  phase1_.finish();
  ways_.clear();
}

void Attempter::try_phase2(const Way& way, Moves& moves) {
  if (has_ended()) return;
  Cube3 cube = way.cube;
  for (const Move move : moves) cube = cube.then(turns_[move.index]);
  const Standing& before = attempt_.before;
  if (before.best == Standing::kNoTotal) ++attempt_.misses;
  const bool is_deep = pool_.size() == 1 || before.misses + attempt_.misses > kMostShallowMisses;
  const int spent = way.spent + way.pre_move_count + static_cast<int>(moves.size());
  const int limit =
      std::min(most_moves_after(spent, 0, before), is_deep ? kLongestPhase2Ever : kLongestPhase2);
  const uint64_t nodes_before = attempt_.nodes;
  if (!phase2_.solve(cube, limit, moves, attempt_.nodes)) {
    attempt_.left_a_try_open |= attempt_.nodes - nodes_before > Phase2::kMostNodes;
    goes_on_after(0);
    return;
  }
  moves.insert(moves.end(), way.pre_moves.rend() - way.pre_move_count, way.pre_moves.rend());
  if (way.inverted) moves = inverse(moves);
  for (Move& move : moves) move = way.frame.inverse()(move);
  const Finish finish{pool_[way.place], moves};
  if (finish.total() < before.best) {
    attempt_.finished = finish;
  } else {
    attempt_.runners_up.push_back(finish);
  }
}

bool Attempter::goes_on_after(size_t nodes) {
  if (has_ended()) return false;
  attempt_.nodes += nodes;
  if (attempt_.nodes < next_check_) return true;
  next_check_ = attempt_.nodes + 256;
  attempt_.was_stopped = !go_on_(attempt_);
  return !attempt_.was_stopped;
}

}  // namespace shortcube
