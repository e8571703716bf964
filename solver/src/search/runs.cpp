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

RunRules::RunRules(const Puzzle& puzzle, const Space& space, MoveSet metric) {
  Moves moves = moves_in(space.moves & metric);
  // A run ends in a later stage's move if it can. Then it passes through the goal on its way,
  // and that stage makes the rest of it.
  std::ranges::stable_partition(moves,
                                [&](Move move) { return contains(space.moves_after, move); });

  std::array<uint64_t, kAxes> first_branches{};
  for (const Axis axis : {kUD, kRL, kFB}) {
    const auto words = puzzle.words_by_effect(metric & puzzle.moves, axis);
    std::array<uint64_t, kTwists> after_effect{};
    std::array<bool, kTwists> is_reached{};
    for (int effect = 0; effect < kTwists; ++effect) {
      for (const Move move : moves) {
        if (move.axis() != axis || is_reached[effect]) continue;
        const Twist before = puzzle.effect_of(add_twists(effect, move.inverse().twist()));
        if (words[before].size() + 1 != words[effect].size()) continue;
        after_effect[before] |= uint64_t{1} << space.branch_of(move);
        is_reached[effect] = true;
      }
    }
    first_branches[axis] = after_effect[0];
    for (int twist = 0; twist < kTwists; ++twist) {
      branches_after_[axis * kTwists + twist] = after_effect[puzzle.effect_of(twist)];
      is_root_[axis * kTwists + twist] = !is_reached[puzzle.effect_of(twist)];
    }
  }
  for (int run = 0; run < Run::kCount; ++run) {
    for (const int later : {1, 2}) {
      branches_after_[run] |= first_branches[(run / kTwists + later) % kAxes];
    }
  }
}

}  // namespace shortcube
