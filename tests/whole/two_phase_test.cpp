// The 3x3's short cuts lose no solution.
#include "cube/scrambles.hpp"
#include "two_phase/phase1_search.hpp"
#include "two_phase/search.hpp"
#include "whole/tables.hpp"

namespace shortcube {
namespace {

int distance_of(const Phase1& phase1, const Cube3& cube) {
  const auto [edges, twists] = Phase1::keys_of(cube);
  return phase1.distances.at(phase1.edges.number_of(edges), phase1.twists.number_of(twists));
}

// A plain search on whole cubes. Like the real one, it avoids the goal in the last five moves.
size_t count_solutions(const Phase1& phase1, const Cube3& cube, int left, const Move* last) {
  const int distance = distance_of(phase1, cube);
  if (distance > left || (distance == 0 && left > 0 && left < 5)) return 0;
  if (left == 0) return 1;
  size_t count = 0;
  for (const Move move : moves_in(kOuterTurns)) {
    if (last != nullptr && !may_follow(*last, move)) continue;
    count += count_solutions(phase1, cube.then(Cube3::of(move)), left - 1, &move);
  }
  return count;
}

Cube3 random_cube(Random& random, size_t length, MoveSet moves) {
  return Cube3::of(moved(Cube::solved(), random_moves(random, length, moves)));
}

}  // namespace

TEST(phase_1_lists_every_solution_that_a_plain_search_finds) {
  TableStore store(tables(), TableStore::Mode::kRead);
  const Phase1 phase1(store);
  constexpr int kLength = 11;
  Random random(3);
  for (int trial = 0; trial < 10; ++trial) {
    const Cube3 cube = random_cube(random, 30, kOuterTurns);
    size_t count = 0;
    const auto check = [&](uint32_t /*tag*/, const Moves& moves) {
      CHECK_EQ(distance_of(phase1, cube.then(Cube3::of(moved(Cube::solved(), moves)))), 0);
      ++count;
    };
    Phase1Search search(phase1, check, [](size_t /*nodes*/) { return true; });
    search.add(cube, kLength, kLength, 0);
    search.finish();
    CHECK(count > 0);
    CHECK_EQ(count, count_solutions(phase1, cube, kLength, nullptr));
  }
}

TEST(the_two_phase_search_proves_short_3x3_solutions) {
  TableStore store(tables(), TableStore::Mode::kRead);
  const TwoPhase two_phase(store);
  Random random(12);
  for (size_t length = 0; length <= 10; ++length) {
    const Cube cube = moved(Cube::solved(), random_moves(random, length, kOuterTurns));
    Moves best;
    const auto outcome = two_phase.finish(Pool::of(three_by_three(), cube), {UINT64_MAX},
                                          [&](const Partial&, const Moves& moves) {
                                            CHECK(moved(cube, moves) == Cube::solved());
                                            best = moves;
                                          });
    CHECK(outcome.exhausted);
    CHECK(best.size() <= length && moved(cube, best) == Cube::solved());
  }
}

TEST(the_finish_filter_passes_every_near_cube_and_few_others) {
  TableStore store(tables(), TableStore::Mode::kRead);
  const FinishFilter filter(store);
  Random random(4);
  for (int limit = 0; limit <= FinishFilter::kLongest; ++limit) {
    int far_cubes_passed = 0;
    for (int trial = 0; trial < 500; ++trial) {
      CHECK(filter.may_finish(random_cube(random, random.below(limit + 1), kPhase2Moves), limit));
      far_cubes_passed += filter.may_finish(random_cube(random, 60, kPhase2Moves), limit) ? 1 : 0;
    }
    CHECK(far_cubes_passed < 50);
  }
  CHECK(filter.may_finish(random_cube(random, 60, kPhase2Moves), 18));
}

}  // namespace shortcube
