// Stage 4: all twelve edges are paired and the centres solved. What is left is a legal 3x3.
//
// Moves: half turns, and quarter turns of U and D.
#include "reduction/keys.hpp"
#include "reduction/stage_list.hpp"
#include "reduction/strands.hpp"

namespace shortcube::four {
namespace {

// Whether the 3x3 would be left with two edges to swap. Each inner half turn changes it.
bool has_swap_parity(const Cube& cube) {
  Slots edges = Slots::identity();
  for (int position = 0; position < kEdges; ++position) {
    edges[position] = edge_at(cube, Strand::kHigh, position);
  }
  return is_odd(edges) != is_odd(cube[kCorners]);
}

uint32_t slice_and_sides(const Cube& cube, Symmetry /*view*/) {
  return kSlicePairing(cube, Strand::kHigh, Strand::kLow) << 17 |
         side_centres(cube, kXCentres) << 1 | uint32_t{has_swap_parity(cube)};
}

constexpr Coordinate kLayerWings{"high-low", layer_wings};            // 20,160 values
constexpr Coordinate kUpCentres{"ud-centres", x_pattern<kUD>};        // 70
constexpr Coordinate kSliceAndSides{"slice-sides", slice_and_sides};  // 4 x 144 x 2

}  // namespace

Stage pairing() {
  enum { kWingPair, kUp, kSlice };
  return {
      .goal = {"reduced", "reduced: all edges paired, centres solved, no swap parity"},
      .space = {"4x4-stage4", kKeepingE, kOuterTurns | kCoreTurns, {kUD, 4}},
      .readings = {{kLayerWings}, {kUpCentres}, {kSliceAndSides}},
      .sieve = {{kWingPair, kUp}, {kWingPair, kSlice}, {kSlice, kUp}},
      .lookups = {{kWingPair}, {kUp}, {kSlice}},
      .table_megabytes = 10,
      .tuning = {.damping = 0.7,
                 .level_share = 1,
                 .full_levels = 8,
                 .total_levels = 13,
                 .pool_share = 0.5,
                 .parent_nanoseconds = 300,
                 .cube_nanoseconds = 600},
  };
}

}  // namespace shortcube::four
