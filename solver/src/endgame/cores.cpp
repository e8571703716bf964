#include "endgame/cores.hpp"

#include <utility>

namespace shortcube {

CoreSearch::CoreSearch(const Puzzle& puzzle, const SubgroupTables& tables, MoveSet metric,
                       GoOn go_on)
    : tables_(tables), go_on_(std::move(go_on)), most_inner_(metric == kAllMoves ? kLongest : 1) {
  const Subgroup& subgroup = tables.subgroup;
  // With no fixed centres, Lw is Rw and a rotation.
  MoveSet left = subgroup.space.moves & puzzle.moves;
  if (!puzzle.has_fixed_centres())
    left &= moves_where([](Move m) { return m.block() != kFarWide; });
  for (const Move move : moves_in(left)) {
    effects_[move.index] = Pieces::of(move_shuffles()[move.index]);
    Choice choice{move, subgroup.space.branch_of(move), std::nullopt};
    if (contains(subgroup.lone_moves, move)) {
      if (move.block() == kNearWide || move.block() == kFarWide) continue;
      const Block wide = move.block() == kNearInner ? kNearWide : kFarWide;
      const Move form = Move::of(move.axis(), wide, move.quarters());
      if (move.block() != kBothWide && contains(left, form)) choice.wide_form = form;
    }
    choices_.push_back(choice);
  }
}

void CoreSearch::run(const Cube& cube, int length, OnCore on_core) {
  const std::optional<SubgroupTables::Position> start = tables_.position_of(cube);
  if (!start || length < 1 || length > kLongest) return;
  length_ = length;
  on_core_ = std::move(on_core);
  extend(start->pairing, start->centres, 0);
}

void CoreSearch::extend(uint32_t pairing, uint32_t centres, int made) {
  if (!go_on_()) return;
  if (made == length_) {
    try_forms(0, {}, most_inner_);
    if (most_inner_ < kLongest) try_without_wide_forms();
    return;
  }
  for (const Choice& choice : choices_) {
    if (!may_come_at(made, choice.move)) continue;
    const uint32_t next_pairing = tables_.pairing.child(pairing, choice.branch);
    const uint32_t next_centres = tables_.centres.child(centres, choice.branch);
    if (tables_.distances.at(next_pairing, next_centres) >= length_ - made) continue;
    chosen_[made] = &choice;
    extend(next_pairing, next_centres, made + 1);
  }
}

bool CoreSearch::may_come_at(int place, Move move) const {
  if (move.is_outer() && (place == 0 || place == length_ - 1)) return false;
  if (place == 0) return true;
  const Move last = chosen_[place - 1]->move;
  const bool is_lone = contains(tables_.subgroup.lone_moves, move);
  return may_follow(last, move) && !(is_lone && last.axis() == move.axis());
}

void CoreSearch::try_forms(int place, const Pieces& so_far, int inner_left) {
  Pieces effect = so_far;
  for (; place < length_; ++place) {
    const Choice& choice = *chosen_[place];
    if (choice.wide_form) {
      moves_[place] = *choice.wide_form;
      try_forms(place + 1, effect.then(effects_[choice.wide_form->index]), inner_left);
      if (inner_left-- == 0) return;
    }
    moves_[place] = choice.move;
    effect = effect.then(effects_[choice.move.index]);
  }
  on_core_(std::span(moves_).first(length_), effect);
}

// Where inner turns count double, this long form is still the one that leaves the corners alone.
void CoreSearch::try_without_wide_forms() {
  Pieces effect;
  for (int place = 0; place < length_; ++place) {
    moves_[place] = chosen_[place]->move;
    effect = effect.then(effects_[moves_[place].index]);
  }
  on_core_(std::span(moves_).first(length_), effect);
}

}  // namespace shortcube
