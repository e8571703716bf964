#include <set>

#include "cube/puzzle.hpp"
#include "cube/scrambles.hpp"
#include "harness.hpp"

namespace shortcube {

TEST(moves_on_one_axis_add_up_as_twists) {
  for (const auto& [size, effects] : {std::pair(5, 256U), {6, 1024U}, {7, 4096U}}) {
    const Puzzle& puzzle = *Puzzle::of_size(size);
    const auto axis = static_cast<Axis>(size % kAxes);
    const std::vector<Moves>& words = puzzle.words_by_effect(puzzle.moves, axis);
    std::set<uint64_t> cubes;
    for (int twist = 0; twist < puzzle.twist_count(); ++twist) {
      const Cube7 cube = moved(Cube7(), words[puzzle.effect_of(twist)]);
      cubes.insert(puzzle.hash(cube));
      const Move move = moves_in(puzzle.moves & moves_on(axis))[twist % 21];
      const Twist sum = puzzle.effect_of(add_twists(twist, move.twist()));
      CHECK(puzzle.are_alike(moved(cube, move), moved(Cube7(), words[sum])));
    }
    CHECK_EQ(cubes.size(), effects);
  }
}

TEST(a_size_has_the_pieces_and_the_moves_of_its_layers) {
  const std::vector<size_t> kinds{1, 2, 3, 5, 7, 10};
  const std::vector<int> moves{18, 18, 54, 63, 90, 99};
  for (const Puzzle& puzzle : Puzzle::all()) {
    CHECK_EQ(puzzle.kinds.size(), kinds.at(puzzle.size - 2));
    CHECK_EQ(count_of(puzzle.moves), moves.at(puzzle.size - 2));
  }
}

TEST(inverse_moves_undo_a_scramble) {
  Random random(1);
  const Moves moves = random_moves(random, 60, kAllMoves);
  const Cube7 cube = moved(Cube7(), moves);
  CHECK(cube != Cube7::solved());
  CHECK(moved(cube, inverse(moves)) == Cube7::solved());
}

TEST(deeper_moves_turn_the_inner_5x5_as_the_others_turn_the_outer) {
  for (const Move move : moves_in(kMovesOfFive)) {
    const Move deep = Move::of(move.axis(), deeper(move.block()), move.quarters());
    CHECK(moved(Cube7(), deep).inner() == moved(Cube::solved(), move));
  }
}

TEST(only_third_and_middle_layers_part_a_t_centre_from_its_obliques) {
  Cube7 cube;
  for (const Kind kind : {kTCentres, kLeftObliques, kRightObliques}) cube[kind] = Slots::identity();
  for (const Move move : moves_in(Puzzle::of_size(7)->moves)) {
    const Cube7 after = moved(cube, move);
    for (const Kind kind : {kLeftObliques, kRightObliques}) {
      CHECK_EQ(after[kind] == after[kTCentres], contains(kMovesOfFive, move));
    }
  }
}

TEST(only_outer_turns_keep_a_cube_reduced) {
  for (const Move move : moves_in(kMovesOfFive)) {
    const Cube cube = moved(Cube::solved(), move);
    CHECK_EQ(cube[kWings] == cube[kHalves], move.is_outer());
    CHECK_EQ(cube[kXCentres] == Cube::solved()[kXCentres], move.is_outer());
  }
}

TEST(only_right_left_and_inner_quarter_turns_mix_high_and_low_wings) {
  const auto low_wings = [](const Cube& cube) {
    return slots_where(cube[kWings], [](int wing) { return wing % 2 == 1; });
  };
  for (const Move move : moves_in(kMovesOfFive)) {
    const bool keeps = move.is_half_turn() || (move.is_outer() && move.axis() != kRL);
    CHECK_EQ(low_wings(moved(Cube::solved(), move)) == low_wings(Cube::solved()), keeps);
  }
}

TEST(symmetries_form_a_group_that_commutes_with_moves) {
  Random random(2);
  const Cube7 cube = moved(Cube7(), random_moves(random, 60, kAllMoves));
  std::set<uint64_t> images;
  for (int index = 0; index < kSymmetries; ++index) {
    const Symmetry symmetry = Symmetry::at(index);
    images.insert(hash_of(symmetry(cube)));
    CHECK(symmetry(Cube7()) == Cube7::solved());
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
  for (const int size : {4, 5, 6, 7}) {
    const Puzzle& puzzle = *Puzzle::of_size(size);
    for (const MoveSet metric : {kAllMoves, kOuterAndWideTurns}) {
      const Moves moves = random_moves(random, 200, puzzle.moves);
      const Moves shorter = puzzle.shortened(moves, metric);
      CHECK(puzzle.are_alike(moved(Cube7(), shorter), moved(Cube7(), moves)));
      for (const Move move : shorter) CHECK(contains(metric & puzzle.moves, move));
      CHECK(puzzle.shortened(joined({moves, inverse(moves)}), metric).empty());
    }
  }
  const Moves wide_then_back{Move::of(kRL, kNearWide, 1), Move::of(kRL, kNear, 3)};
  CHECK(five_by_five().shortened(wide_then_back, kAllMoves) == Moves{Move::of(kRL, kNearInner, 1)});
}

}  // namespace shortcube
