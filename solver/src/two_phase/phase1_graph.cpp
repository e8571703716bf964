#include "two_phase/phase1_graph.hpp"

namespace shortcube {
namespace {

// Two bits an edge: whether it is flipped, and whether it belongs in the E slice.
uint32_t flips_and_slice(const Slots& halves) {
  const uint32_t flipped = slots_where(halves, [](uint8_t half) { return half % 2 == 1; });
  const uint32_t of_slice =
      slots_where(halves, [](uint8_t half) { return half >= 2 * kFirstSliceEdge; });
  return (flipped & 0x555555) | (of_slice & 0xAAAAAA);
}

uint32_t up_down_stickers(const Slots& corners) {
  return slots_where(corners, [](uint8_t sticker) { return sticker % 3 == kUD; });
}

uint32_t edges_key(const Cube& cube, Symmetry /*view*/) { return flips_and_slice(cube[kHalves]); }
uint32_t twists_key(const Cube& cube, Symmetry /*view*/) {
  return up_down_stickers(cube[kCorners]);
}

}  // namespace

Phase1Graph::Phase1Graph(TableStore& store)
    : space{"phase1", kOuterTurns, kPhase2Moves, {kUD, 4}},
      edges(space, {"edges", edges_key}, store),     // 1,013,760 values
      twists(space, {"twists", twists_key}, store),  // 2,187
      distances(space, edges, twists, store) {}

Phase1Graph::Position Phase1Graph::keys_of(const Cube3& cube) {
  return {flips_and_slice(cube.halves), up_down_stickers(cube.corners)};
}

uint32_t Phase1Graph::branches_within(int distance, Position representative) const {
  const Children children = children_of(representative);
  uint32_t branches = 0;
  for (int branch = 0; branch < kMoveCount; ++branch) {
    branches |= uint32_t{distance_of(children[branch]) <= distance} << branch;
  }
  return branches;
}

}  // namespace shortcube
