#include "direct/near_solved.hpp"

#include <set>

#include "cube/scrambles.hpp"
#include "cube/symmetry.hpp"
#include "direct/run_words.hpp"
#include "harness.hpp"
#include "temporary_folder.hpp"

namespace shortcube {

TEST(runs_cover_all_that_an_axis_can_do) {
  for (const MoveSet metric : {kMovesOfFive, kOuterTurns | kWideTurns}) {
    CHECK_EQ(run_words(five_by_five(), metric)[kRL].size(), 255U);
    CHECK_EQ(run_words(three_by_three(), metric)[kRL].size(), 15U);
  }
}

TEST(the_run_hash_hides_runs_and_symmetries_but_not_other_moves) {
  const harness::TemporaryFolder folder;
  TableStore store(folder.path, TableStore::Mode::kBuild);
  const RunHash hash(store, five_by_five().kinds);
  Random random(1);
  const Cube cube = moved(Cube::solved(), random_moves(random, 60, kMovesOfFive));
  for (const Axis axis : {kUD, kRL, kFB}) {
    std::set<uint64_t> hashes;
    for (const Move move : moves_in(kMovesOfFive)) {
      hashes.insert(hash(moved(cube, move), axis));
      CHECK_EQ(hash(moved(cube, move), axis) == hash(cube, axis), move.axis() == axis);
    }
    CHECK_EQ(hashes.size(), 1U + 2 * 21);
    for (int index = 0; index < kSymmetries; ++index) {
      const Symmetry symmetry = Symmetry::at(index);
      CHECK_EQ(hash(symmetry(cube), axis_of(symmetry(static_cast<Face>(axis)))), hash(cube, axis));
    }
  }
}

TEST(filters_hold_every_near_position_and_few_others) {
  const harness::TemporaryFolder folder;
  TableStore store(folder.path, TableStore::Mode::kBuild);
  const NearSolved near(store, "near", three_by_three(), 1 << 16);
  Random random(2);
  const auto bound_after = [&](int length, MoveSet moves) {
    const Cube cube = moved(Cube::solved(), random_moves(random, length, moves));
    const Cube turned = moved(cube, random_moves(random, 2, moves_on(kFB) & kMovesOfFive));
    return near.bounds_after_runs(turned, kNoAxis, NearSolved::kRadius)[kFB];
  };
  int far_but_let_in = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    const int length = trial % (NearSolved::kRadius + 1);
    CHECK(bound_after(length, kMovesOfFive) <= length);
    CHECK(bound_after(length, kHalfTurns & kMovesOfFive) <= length);
    far_but_let_in += bound_after(60, kMovesOfFive) <= NearSolved::kRadius ? 1 : 0;
  }
  CHECK(far_but_let_in < 30);
}

}  // namespace shortcube
