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

RunRules::RunRules(const Space& space, MoveSet metric) {
  Moves moves = moves_in(space.moves & metric);
  // A run ends in a later stage's move if it can. Then it passes through the goal on its way,
  // and that stage makes the rest of it.
  std::ranges::stable_partition(moves,
                                [&](Move move) { return contains(space.moves_after, move); });

  for (const Axis axis : {kUD, kRL, kFB}) {
    const auto words = shortest_words(metric, axis);
    const auto state = [axis](int twist) { return axis * kTwists + twist; };
    for (int twist = 0; twist < kTwists; ++twist) {
      bool is_root = true;
      for (const Move move : moves) {
        const uint64_t lane = uint64_t{1} << space.lane_of(move);
        const Twist before = add_twists(twist, move.inverse().twist());
        if (move.axis() != axis) {
          lanes_after_[state(twist)] |= lane;
        } else if (is_root && words[before].size() + 1 == words[twist].size()) {
          lanes_after_[state(before)] |= lane;
          is_root = false;
        }
      }
      is_root_[state(twist)] = is_root;
    }
  }
}

}  // namespace shortcube
