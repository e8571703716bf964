#include "direct/bonds.hpp"

#include "cube/scrambles.hpp"
#include "cube/symmetry.hpp"
#include "direct/bond_beam.hpp"
#include "harness.hpp"
#include "solve/target.hpp"

namespace shortcube {
namespace {

Cube with_mixed_centres(Random& random) {
  const Cube mixed = moved(Cube::solved(), random_scramble(random));
  return with_edges_renamed(mixed, mixed).outer();
}

}  // namespace

TEST(a_turn_breaks_only_the_bonds_that_it_cuts) {
  const Bonds bonds(five_by_five(), Cube::solved());
  const auto neighbours_after = [&](const Moves& moves) {
    std::vector<int> counts = bonds.counts(moved(Cube::solved(), moves));
    counts.resize(6);
    return counts;
  };
  CHECK(neighbours_after({}) == std::vector{24, 24, 48, 24, 48, 24});
  CHECK(neighbours_after({Move::of(kRL, kNear, 1)}) == std::vector{20, 24, 40, 20, 48, 24});
  CHECK(neighbours_after({Move::of(kRL, kNearWide, 1)}) == std::vector{24, 20, 48, 24, 40, 20});
}

TEST(a_cube_and_its_images_have_one_bond_score) {
  Random random(1);
  for (const int size : {5, 6, 7}) {
    const Puzzle& puzzle = *Puzzle::of_size(size);
    const Bonds bonds(puzzle, Cube7());
    CHECK_EQ(bonds.model().shapes.size(), bonds.model().weights.size());
    const Cube7 cube = moved(Cube7(), random_moves(random, 12, puzzle.moves));
    for (int index = 0; index < kSymmetries; ++index) {
      CHECK_EQ(bonds.score(Symmetry::at(index)(cube)), bonds.score(cube));
    }
  }
}

TEST(the_gains_of_a_batch_are_the_changes_in_its_scores) {
  Random random(2);
  const auto check = [&]<class Pieces>(const Puzzle& puzzle, const Pieces& goal, size_t count) {
    const Bonds bonds(puzzle, goal);
    std::vector<Pieces> cubes(count);
    for (Pieces& cube : cubes)
      cube = moved(goal, random_moves(random, random.below(30), puzzle.moves));
    const Moves moves = moves_in(bonds.model().turns);
    std::vector<BondGains::Gains> gains(moves.size());
    BondGains scorer(bonds);
    scorer(std::span<const Pieces>(cubes), gains);
    for (size_t move = 0; move < moves.size(); ++move) {
      for (size_t cube = 0; cube < cubes.size(); ++cube) {
        CHECK_EQ(bonds.score(cubes[cube]) + gains[move][cube],
                 bonds.score(moved(cubes[cube], moves[move])));
      }
    }
  };
  check(five_by_five(), Cube::solved(), Bonds::kBatch - 1);
  check(five_by_five(), with_mixed_centres(random), Bonds::kBatch - 1);
  for (const int size : {6, 7}) check(*Puzzle::of_size(size), Cube7(), 3);
}

TEST(the_bond_beam_undoes_light_scrambles_of_large_cubes) {
  Random random(4);
  for (const int size : {6, 6, 7, 7}) {
    const Puzzle& puzzle = *Puzzle::of_size(size);
    const Cube7 cube = moved(Cube7(), random_moves(random, 14, puzzle.moves & kOuterAndWideTurns));
    const Moves moves = BondBeam(puzzle, cube, {}).run({.width = 300}).moves.value_or(Moves{});
    CHECK(moves.size() <= 14 && puzzle.are_alike(moved(cube, moves), Cube7()));
  }
}

TEST(the_bond_beam_undoes_most_light_scrambles_of_any_goal) {
  Random random(3);
  for (const Cube& goal : {Cube::solved(), with_mixed_centres(random)}) {
    int undone = 0;
    for (int trial = 0; trial < 20; ++trial) {
      const Cube cube = moved(goal, random_moves(random, 14, kOuterTurns | kWideTurns));
      const std::optional<Moves> moves =
          BondBeam(five_by_five(), cube, goal).run({.width = 300}).moves;
      CHECK(!moves || moved(cube, *moves) == goal);
      undone += moves && moves->size() <= 14 ? 1 : 0;
    }
    CHECK(undone >= 16);
  }
}

}  // namespace shortcube
