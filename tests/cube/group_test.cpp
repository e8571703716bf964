#include <set>

#include "cube/scrambles.hpp"
#include "cube/symmetry.hpp"
#include "harness.hpp"

namespace shortcube {

TEST(moves_on_one_axis_add_up_as_twists) {
  for (const Axis axis : {kUD, kRL, kFB}) {
    const auto words = shortest_words(kAllMoves, axis);
    std::set<uint64_t> cubes;
    for (int twist = 0; twist < kTwists; ++twist) {
      const Cube cube = moved(Cube::solved(), words[twist]);
      cubes.insert(hash_of(cube));
      for (const Move move : moves_in(moves_on(axis))) {
        CHECK(moved(cube, move) == moved(Cube::solved(), words[add_twists(twist, move.twist())]));
      }
    }
    CHECK_EQ(cubes.size(), 256U);
  }
}

TEST(inverse_moves_undo_a_scramble) {
  Random random(1);
  const Moves moves = random_moves(random, 60, kAllMoves);
  const Cube cube = moved(Cube::solved(), moves);
  CHECK(cube != Cube::solved());
  CHECK(moved(cube, inverse(moves)) == Cube::solved());
}

TEST(only_outer_turns_keep_a_cube_reduced) {
  for (const Move move : moves_in(kAllMoves)) {
    const Cube cube = moved(Cube::solved(), move);
    CHECK_EQ(cube[kWings] == cube[kHalves], move.is_outer());
    CHECK_EQ(cube[kXCentres] == Cube::solved()[kXCentres], move.is_outer());
  }
}

TEST(only_right_left_and_inner_quarter_turns_mix_high_and_low_wings) {
  const auto low_wings = [](const Cube& cube) {
    return slots_where(cube[kWings], [](int wing) { return wing % 2 == 1; });
  };
  for (const Move move : moves_in(kAllMoves)) {
    const bool keeps = move.is_half_turn() || (move.is_outer() && move.axis() != kRL);
    CHECK_EQ(low_wings(moved(Cube::solved(), move)) == low_wings(Cube::solved()), keeps);
  }
}

TEST(symmetries_form_a_group_that_commutes_with_moves) {
  Random random(2);
  const Cube cube = moved(Cube::solved(), random_moves(random, 60, kAllMoves));
  std::set<uint64_t> images;
  for (int index = 0; index < kSymmetries; ++index) {
    const Symmetry symmetry = Symmetry::at(index);
    images.insert(hash_of(symmetry(cube)));
    CHECK(symmetry(Cube::solved()) == Cube::solved());
    CHECK(symmetry.inverse()(symmetry(cube)) == cube);
    const Symmetry second = Symmetry::at(static_cast<int>(random.below(kSymmetries)));
    CHECK(symmetry.then(second)(cube) == second(symmetry(cube)));
    for (const Move move : moves_in(kAllMoves)) {
      CHECK(symmetry(moved(cube, move)) == moved(symmetry(cube), symmetry(move)));
    }
  }
  CHECK_EQ(images.size(), 48U);
  CHECK(Symmetry::cycle_axes()(kU) == kR);
  CHECK(Symmetry::quarter_turn(kRL)(kF) == kU);
  CHECK(Symmetry::mirror(kFB)(kF) == kB);
}

TEST(shortening_keeps_the_effect_and_the_metric) {
  Random random(3);
  for (const MoveSet metric : {kAllMoves, kOuterAndWideTurns}) {
    Moves moves = random_moves(random, 200, kAllMoves);
    const Moves shorter = shortened(moves, metric);
    CHECK(moved(Cube::solved(), shorter) == moved(Cube::solved(), moves));
    for (const Move move : shorter) CHECK(contains(metric, move));
    for (const Move move : inverse(shorter)) moves.push_back(move);
    CHECK(shortened(moves, metric).empty());
  }
  const Moves wide_then_back{Move::of(kRL, kNearWide, 1), Move::of(kRL, kNear, 3)};
  CHECK(shortened(wide_then_back, kAllMoves) == Moves{Move::of(kRL, kNearInner, 1)});
}

}  // namespace shortcube
