// Stage 5: all twelve edges are paired and the centres solved. What is left is a legal 3x3.
//
// Moves: half turns, and quarter turns of U and D (25).
// This is by far the largest stage, at 66 bits. It has two halves: the U and D layers' edges and
// centres, and the E slice's edges and the side centres.
// Solving the second half a stage earlier would be easier, but would take five moves away.
#include "reduction/keys.hpp"
#include "reduction/stage_list.hpp"
#include "reduction/strands.hpp"

namespace shortcube::five {
namespace {

uint32_t middle_to_wing(const Cube& cube, Symmetry view) {
  return kLayerPairing(cube, Strand::kMiddle, wings_in(view)) << 1 |
         uint32_t{view.is_mirror_image()};
}

// The second half is cut in two so that each part has a small move table.
uint32_t side_t_centres(const Cube& cube, Symmetry /*view*/) {
  return side_centres(cube, kTCentres);
}

uint32_t slice_and_side_x_centres(const Cube& cube, Symmetry /*view*/) {
  return kSlicePairing(cube, Strand::kMiddle, Strand::kHigh) << 24 |
         kSlicePairing(cube, Strand::kMiddle, Strand::kLow) << 16 | side_centres(cube, kXCentres);
}

constexpr Coordinate kUpCentres{"ud-centres", centre_pattern_key<kUD>};         // 4,900 values
constexpr Coordinate kMiddleToWing{"middle-wing", middle_to_wing};              // 2 x 40,320
constexpr Coordinate kLayerWings{"high-low", layer_wings};                      // 20,160
constexpr Coordinate kSideT{"side-t", side_t_centres};                          // 1,296
constexpr Coordinate kSliceAndSideX{"slice-side-x", slice_and_side_x_centres};  // 96 x 144

}  // namespace

Stage pairing() {
  enum { kUp, kSides, kHigh, kLow, kWingPair, kSlice };
  return {
      .goal = {"reduced", "reduced: all edges paired, centres solved"},
      .space = {"stage5", kKeepingE, kOuterTurns, {kUD, 4}},
      .readings = {{kUpCentres},
                   {kSideT},
                   {kMiddleToWing},
                   {kMiddleToWing, Symmetry::mirror(kRL)},
                   {kLayerWings},
                   {kSliceAndSideX}},
      .sieve = {{kUp, kHigh}, {kUp, kLow}, {kUp, kWingPair}, {kSlice, kSides}},
      // clang-format off
      .lookups = {{kWingPair, kHigh}, {kUp, kSlice}, {kUp, kSides},
                  {kHigh, kSides}, {kLow, kSides}, {kWingPair, kSides},
                  {kUp}, {kSlice}, {kSides}, {kHigh}, {kLow}, {kWingPair}},
      // clang-format on
      .table_megabytes = 223,
      .tuning = {.damping = 0.75,
                 .setback = {.penalty = 0.6, .expected_gain = 0.8},
                 .sieve_recall = 0.91,
                 .drops_repeats = true,
                 .twin_bonus = 0.08,
                 .level_share = 0.95,
                 .rising_levels = 7.7,
                 .full_levels = 9.5,
                 .taper = 0.87,
                 .total_levels = 21,
                 .pool_share = 0.15,
                 .enough = 0.15,
                 .parent_nanoseconds = 450,
                 .cube_nanoseconds = 380},
  };
}

}  // namespace shortcube::five
