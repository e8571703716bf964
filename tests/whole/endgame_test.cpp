// Cubes that are nearly finished.
#include <algorithm>

#include "cube/scrambles.hpp"
#include "endgame/centres.hpp"
#include "endgame/edges.hpp"
#include "endgame/reductions.hpp"
#include "shortcube/shortcube.hpp"
#include "whole/tables.hpp"

namespace shortcube {
namespace {

struct Stuck {
  int size;
  std::string scramble;
  int known;  // moves
};

const std::string kFlippedEdge = "2R2 B2 U2 2L U2 2R' U2 2R U2 F2 2R F2 2L' B2 2R2";
const std::string kSwappedEdges = "2R2 U2 2R2 Uw2 2R2 2U2";
const std::string kThreeCentres = "2R U' 2L' U 2R' U' 2L U";

Answer solved_with(const Stuck& cube, const SolveOptions& options) {
  static const Solver solver(tables());
  return solver.solve(shortcube::scrambled(cube.scramble, cube.size), options);
}

SolveOptions of_width(size_t width, Metric metric = Metric::kAll) {
  SolveOptions options;
  options.width = width;
  options.metric = metric;
  return options;
}

}  // namespace

TEST(parities_and_last_edges_get_their_known_lengths_at_once_however_held) {
  for (const Stuck& cube : {Stuck{4, kFlippedEdge + " z y", 15},
                            {4, kSwappedEdges + " U x", 7},
                            {5, kFlippedEdge + " U2 z'", 16},
                            {5, "Lw' U2 Lw' U2 F2 Lw' F2 Rw U2 Rw' U2 Lw2 U y", 13},
                            {5, kThreeCentres + " F " + kThreeCentres + " F'", 18}}) {
    CHECK(solved_with(cube, of_width(500)).count <= cube.known);
  }
}

TEST(a_parity_in_outer_turns_is_no_longer_than_the_usual_algorithm) {
  const Stuck cube{4, "Rw U2 x Rw U2 Rw U2 Rw' U2 Lw U2 Rw' U2 Rw U2 Rw' U2 Rw'", 17};
  const Answer answer = solved_with(cube, of_width(500, Metric::kOuter));
  CHECK(answer.count <= cube.known);
  CHECK((' ' + answer.moves).find(" 2") == std::string::npos);
}

TEST(every_listed_reduction_reduces_and_slicing_finds_what_no_subgroup_does) {
  const Move slice = Move::of(kRL, kNearWide, 1);
  const Move up = Move::of(kUD, kNear, 1);
  const Moves exchange{up, Move::of(kRL, kNear, 1), up.inverse()};
  const Moves scramble = joined({{slice}, exchange, {slice.inverse()}});
  for (const Puzzle* puzzle : {&four_by_four(), &five_by_five()}) {
    TableStore store(tables(), TableStore::Mode::kRead);
    const Cube cube = moved(Cube::solved(), scramble);
    CHECK(has_only_edges_to_reduce(*puzzle, cube));
    const std::vector<SubgroupTables> subgroups = subgroup_tables(*puzzle, store);
    const Reductions reductions(*puzzle, cube, subgroups, kAllMoves, {60'000'000, 1 << 28, kNever});
    const Pool pool = reductions.pool_of_best(reductions.size());
    CHECK_EQ(pool.shortest(), 5);
    for (size_t place = 0; place < pool.size(); ++place) {
      const Cube reduced = puzzle->as_read(pool.cube_after(pool[place]));
      CHECK(reduced[kXCentres] == Cube::solved()[kXCentres]);
      CHECK(has_edges_of_a_3x3(*puzzle, reduced));
    }
  }
}

TEST(two_mixed_centres_are_solved_and_nothing_else_moves) {
  Random random(5);
  for (const Puzzle* puzzle : {&four_by_four(), &five_by_five()}) {
    for (const Face other : {kF, kD}) {
      Cube cube = Cube::solved();
      for (const Kind kind : {kXCentres, kTCentres, kXCentres, kTCentres}) {
        std::swap(cube[kind][random.below(4)], cube[kind][4 * size_t{other} + random.below(4)]);
      }
      CHECK(has_only_last_centres_left(*puzzle, cube));
      const Moves moves = solve_last_centres(*puzzle, cube, kAllMoves, 2, kNever).value_or(Moves{});
      CHECK(puzzle->are_alike(moved(cube, moves), Cube::solved()));
      CHECK(moves.size() <= 30);
    }
  }
}

TEST(a_scrambled_cube_is_for_neither_endgame) {
  Random random(6);
  for (int trial = 0; trial < 100; ++trial) {
    const Cube cube = moved(Cube::solved(), random_scramble(random));
    CHECK(!has_only_edges_to_reduce(five_by_five(), cube));
    CHECK(!has_only_last_centres_left(five_by_five(), cube));
  }
}

}  // namespace shortcube
