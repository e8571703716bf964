#include "search/runs.hpp"

#include "harness.hpp"
#include "reduction/stages.hpp"

namespace shortcube {
namespace {

void check_runs(const Puzzle& puzzle, const Stage& stage, MoveSet metric, Axis axis) {
  const RunRules rules(puzzle, stage.space, metric);
  const std::vector<Moves>& words = puzzle.words_by_effect(metric & puzzle.moves, axis);
  const Moves moves = moves_in(stage.space.moves & moves_on(axis));
  std::vector<int> ways(words.size());
  for (int twist = 0; twist < puzzle.twist_count(); ++twist) {
    ways[twist] += rules.can_start_from(last_run(words[twist], {})) ? 1 : 0;
    for (const Move move : moves) {
      if (!rules.branches_after(Run::of(axis, twist)).has(stage.space.branch_of(move))) continue;
      const Twist next = add_twists(twist, move.twist());
      CHECK(contains(metric & puzzle.moves, move));
      CHECK_EQ(words[next].size(), words[twist].size() + 1);
      ++ways[next];
    }
  }
  for (const int count : ways) CHECK_EQ(count, 1);
}

}  // namespace

TEST(every_run_is_reached_once_and_by_a_shortest_word) {
  const std::vector<Stage> of_seven = seven::stages();
  for (const MoveSet metric : {kAllMoves, kOuterAndWideTurns}) {
    for (const Stage& stage : five::stages()) {
      for (const Axis axis : {kUD, kRL, kFB}) check_runs(five_by_five(), stage, metric, axis);
    }
    // The stage with the most moves, and one that is the 5x5's.
    check_runs(*Puzzle::of_size(7), of_seven.front(), metric, kFB);
    check_runs(*Puzzle::of_size(7), of_seven.back(), metric, kRL);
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
