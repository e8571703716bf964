// Stage 4: the twelve pieces of four edges gather in the E slice, not yet paired, and the F and B
// centres take one of their 432 patterns, so that F and B need no more quarter turns.
//
// Moves: half turns, and quarter turns of F and B (25).
// Free choices: which of the two other axes plays F-B, and which four edges. These moves cannot
// take a piece out of the S slice, so the four must have all twelve pieces in the F and B layers.
#include "reduction/keys.hpp"
#include "reduction/stage_list.hpp"
#include "reduction/strands.hpp"

namespace shortcube::five {
namespace {

uint32_t middles(const Cube& cube, Symmetry /*view*/) { return places_in(cube, Strand::kMiddle); }

uint32_t middles_and_wings(const Cube& cube, Symmetry view) {
  return (places_in(cube, wings_in(view)) << kEdges | middles(cube, view)) << 1 |
         uint32_t{view.is_mirror_image()};
}

constexpr Coordinate kFrontCentres{"fb-centres", centre_pattern_key<kFB>};  // 4,900 values
constexpr Coordinate kMiddles{"middles", middles};                          // 70
constexpr Coordinate kMiddlesAndWings{"middles-wings", middles_and_wings};  // 2 x 4,900
constexpr Coordinate kHighToLow{"high-low", slice_wings};                   // 117,600

}  // namespace

Stage gathering() {
  enum { kFront, kMiddle, kHigh, kLow, kWingPair };
  return {
      .goal = "four edges' pieces in one slice",
      .space = {"stage4", kKeepingS, kKeepingE, {kUD, 3}},
      .readings = {{&kFrontCentres},
                   {&kMiddles},
                   {&kMiddlesAndWings},
                   {&kMiddlesAndWings, Symmetry::mirror(kRL)},
                   {&kHighToLow}},
      .sieve = {{kFront, kHigh}, {kFront, kLow}, {kWingPair, kMiddle}},
      .lookups = {{kFront, kWingPair}, {kFront}, {kWingPair}},
      .frames = {Symmetry{}, Symmetry::quarter_turn(kRL)},
      .make_chooser = [](const StageTables&, TableStore&) { return choose_four_edges; },
      .tuning = {.damping = 0.66,
                 .level_share = 0.75,
                 .full_levels = 6,
                 .total_levels = 11,
                 .pool_share = 1.2,
                 .parent_nanoseconds = 350,
                 .cube_nanoseconds = 700},
  };
}

}  // namespace shortcube::five
