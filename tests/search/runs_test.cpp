#include "search/runs.hpp"

#include "harness.hpp"
#include "reduction/stages.hpp"

namespace shortcube {

TEST(every_run_is_reached_once_and_by_a_shortest_word) {
  for (const MoveSet metric : {kAllMoves, kOuterAndWideTurns}) {
    for (const Stage& stage : five::stages()) {
      const RunRules rules(five_by_five(), stage.space, metric);
      for (const Axis axis : {kUD, kRL, kFB}) {
        const auto words = shortest_words(metric, axis);
        std::array<int, kTwists> ways{};
        for (int twist = 0; twist < kTwists; ++twist) {
          const Run run = last_run(words[twist], {});
          const Run on_axis{static_cast<uint16_t>(axis * kTwists + twist)};
          ways[twist] += rules.can_start_from(run) ? 1 : 0;
          for (const Move move : moves_in(stage.space.moves & moves_on(axis))) {
            if ((rules.branches_after(on_axis) >> stage.space.branch_of(move) & 1) == 0) continue;
            const Twist next = add_twists(twist, move.twist());
            CHECK(contains(metric, move));
            CHECK_EQ(words[next].size(), words[twist].size() + 1);
            ++ways[next];
          }
        }
        for (const int count : ways) CHECK_EQ(count, 1);
      }
    }
  }
}

TEST(a_stage_does_not_start_from_a_run_that_it_can_make_itself) {
  const RunRules rules(five_by_five(), five::stages()[1].space, kAllMoves);
  const Moves up{Move::of(kUD, kNear, 1)};
  const Moves up_wide{Move::of(kUD, kNearWide, 1)};
  CHECK(!rules.can_start_from(last_run(up, {})));
  CHECK(rules.can_start_from(last_run(up_wide, {})));
  CHECK(!rules.can_start_from(last_run(up_wide, Symmetry::cycle_axes())));  // there it is Rw
}

}  // namespace shortcube
