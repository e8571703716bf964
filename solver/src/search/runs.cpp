#include "search/runs.hpp"

#include <algorithm>

namespace shortcube {

Run last_run(std::span<const Move> moves, Symmetry frame) {
  Run run;
  for (size_t left = moves.size(); left > 0; --left) {
    if (moves[left - 1].axis() != moves.back().axis()) break;
    run = run.then(frame(moves[left - 1]));
  }
  return run;
}

RunRules::RunRules(const Puzzle& puzzle, const Space& space, MoveSet metric)
    : branches_after_(puzzle.twist_count() << Run::kAxisBits), is_root_(branches_after_.size()) {
  const int twists = puzzle.twist_count();
  Moves moves = moves_in(space.moves & metric & puzzle.moves);
  // A run ends in a later stage's move if it can. Then it passes through the goal on its way,
  // and that stage makes the rest of it.
  std::ranges::stable_partition(moves,
                                [&](Move move) { return contains(space.moves_after, move); });

  std::array<Branches, kAxes> first_branches{};
  for (const Axis axis : {kUD, kRL, kFB}) {
    const std::vector<Moves>& words = puzzle.words_by_effect(metric & puzzle.moves, axis);
    std::vector<Branches> after_effect(twists);
    std::vector<bool> is_reached(twists);
    for (const Move move : moves) {
      for (int effect = 0; effect < twists && move.axis() == axis; ++effect) {
        if (is_reached[effect] || words[effect].empty()) continue;
        const Twist before = puzzle.effect_of(add_twists(effect, move.inverse().twist()));
        if (words[before].size() + 1 != words[effect].size()) continue;
        after_effect[before].add(space.branch_of(move));
        is_reached[effect] = true;
      }
    }
    first_branches[axis] = after_effect[0];
    for (int twist = 0; twist < twists; ++twist) {
      const Twist effect = puzzle.effect_of(twist);
      branches_after_[Run::of(axis, twist).index] = after_effect[effect];
      is_root_[Run::of(axis, twist).index] = !is_reached[effect];
    }
  }
  for (const Axis axis : {kUD, kRL, kFB}) {
    const Branches others = first_branches[(axis + 1) % kAxes] | first_branches[(axis + 2) % kAxes];
    for (int twist = 0; twist < twists; ++twist) {
      Branches& branches = branches_after_[Run::of(axis, twist).index];
      branches = branches | others;
    }
  }
}

}  // namespace shortcube
