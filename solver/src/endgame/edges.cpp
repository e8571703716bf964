#include "endgame/edges.hpp"

namespace shortcube {

Slots places_by_middles(const Cube& cube) { return picked(inverted(cube[kHalves]), cube[kWings]); }

Slots places_by_twins(const Cube& cube) {
  const Slots slot_of = inverted(cube[kWings]);
  Slots places = Slots::identity();
  for (int slot = 0; slot < kSlots; ++slot) places[slot] = slot_of[cube[kWings][slot] ^ 1] ^ 1;
  return places;
}

int count_unpaired_edges(const Puzzle& puzzle, const Cube& cube) {
  const Slots places = puzzle.has(kHalves) ? places_by_middles(cube) : places_by_twins(cube);
  int count = 0;
  for (int slot = 0; slot < kSlots; slot += 2) {
    count += int{places[slot] != slot || places[slot + 1] != slot + 1};
  }
  return count;
}

bool has_swap_parity(const Cube& cube) {
  Slots edges = Slots::identity();
  uint32_t seen = 0;
  for (int slot = 0; slot < kSlots; ++slot) {
    const int edge = cube[kWings][slot] / 2;
    if ((seen >> edge & 1) == 0) edges[__builtin_popcount(seen)] = edge;
    seen |= 1U << edge;
  }
  return is_odd(edges) != is_odd(cube[kCorners]);
}

bool has_edges_of_a_3x3(const Puzzle& puzzle, const Cube& cube) {
  return count_unpaired_edges(puzzle, cube) == 0 && !is_odd(cube[kWings]) && !has_swap_parity(cube);
}

}  // namespace shortcube
