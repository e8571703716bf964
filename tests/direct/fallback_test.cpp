#include "direct/fallback.hpp"

#include <algorithm>
#include <stdexcept>

#include "cube/scrambles.hpp"
#include "harness.hpp"

namespace shortcube {
namespace {

bool cycles_solve(const Cube& cube) {
  return moved(cube, solve_by_cycles(cube, five_by_five())) == Cube::solved();
}

// Turns a corner or a middle edge in its place.
void twist(Slots& slots, int piece, int size, int steps) {
  const int first = piece * size;
  std::rotate(slots.begin() + first, slots.begin() + first + steps, slots.begin() + first + size);
}

}  // namespace

TEST(cycles_solve_scrambles_of_every_length) {
  CHECK(solve_by_cycles(Cube::solved(), five_by_five()).empty());
  Random random(1);
  for (size_t length = 1; length <= 80; ++length) {
    CHECK(cycles_solve(moved(Cube::solved(), random_moves(random, length, kMovesOfFive))));
  }
}

TEST(cycles_solve_every_size_with_wings) {
  Random random(2);
  for (int trial = 0; trial < 24; ++trial) {
    const Puzzle& puzzle = *Puzzle::of_size(4 + trial % 4);
    const Cube7 cube = moved(Cube7(), random_moves(random, 120, puzzle.moves));
    CHECK(puzzle.are_alike(moved(cube, solve_by_cycles(cube, puzzle)), Cube7()));
  }
}

TEST(cycles_solve_any_two_flipped_middle_edges) {
  for (int first = 0; first < kEdges; ++first) {
    for (int second = 0; second < first; ++second) {
      Cube cube = Cube::solved();
      twist(cube[kHalves], first, 2, 1);
      twist(cube[kHalves], second, 2, 1);
      CHECK(cycles_solve(cube));
    }
  }
}

TEST(cycles_solve_every_corner_twisted_against_a_neighbour) {
  // Neighbours are mirror images, so the same change of slots twists them opposite ways.
  for (int corner = 0; corner < 8; ++corner) {
    for (const int steps : {1, 2}) {
      Cube cube = Cube::solved();
      twist(cube[kCorners], corner, 3, steps);
      twist(cube[kCorners], corner ^ 2, 3, steps);
      CHECK(cycles_solve(cube));
    }
  }
}

TEST(cycles_solve_a_lone_swap_of_wings_or_centres) {
  for (const Kind kind : {kWings, kXCentres, kTCentres}) {
    for (int slot = 0; slot + 1 < kSlots; ++slot) {
      Cube cube = Cube::solved();
      std::swap(cube[kind][slot], cube[kind][kSlots - 1]);
      CHECK(cycles_solve(cube));
    }
  }
}

TEST(cycles_refuse_a_lone_flipped_edge) {
  Cube cube = Cube::solved();
  twist(cube[kHalves], 3, 2, 1);
  bool refused = false;
  try {
    solve_by_cycles(cube, five_by_five());
  } catch (const std::invalid_argument&) {
    refused = true;
  }
  CHECK(refused);
}

}  // namespace shortcube
