// Stage 5: the other eight edges are paired and the centres solved. What is left is a legal 3x3.
//
// Moves: turns of U and D, and half turns on the other two axes (20).
#include "reduction/keys.hpp"
#include "reduction/stages.hpp"

namespace shortcube {
namespace {

// For each piece of one strand in the U and D layers, where its partner in the other strand is.
uint32_t pairing(const Cube& cube, Strand from, Strand to) {
  const auto partners = positions_in(cube, to);
  uint32_t key = 0;
  for (int position = 0; position < kFirstSliceEdge; ++position) {
    key = key << 3 | partners[edge_at(cube, from, position)];
  }
  return key;
}

uint32_t middle_to_wing(const Cube& cube, Symmetry view) {
  return pairing(cube, Strand::kMiddle, wings_in(view)) << 1 | uint32_t{view.is_mirror_image()};
}

uint32_t high_to_low(const Cube& cube, Symmetry /*view*/) {
  return pairing(cube, Strand::kHigh, Strand::kLow);
}

uint32_t side_bars(const Cube& cube, Symmetry /*view*/) {
  return centre_pattern(cube, kRL) << 16 | centre_pattern(cube, kFB);
}

constexpr Coordinate kUpCentres{"ud-centres", centre_pattern_key<kUD>};  // 4,900 values
constexpr Coordinate kSideBars{"bars", side_bars};                       // 36
constexpr Coordinate kMiddleToWing{"middle-wing", middle_to_wing};       // 2 x 40,320
constexpr Coordinate kHighToLow{"high-low", high_to_low};                // 20,160

}  // namespace

Stage eight_edges_stage() {
  enum { kUp, kBars, kHigh, kLow, kWingPair };
  return {
      .goal = "reduced: all edges paired, centres solved",
      .space = {"stage5", kStage5Moves, kOuterTurns, {kUD, 4}},
      .readings = {{&kUpCentres},
                   {&kSideBars},
                   {&kMiddleToWing},
                   {&kMiddleToWing, Symmetry::mirror(kRL)},
                   {&kHighToLow}},
      .sieve = {{kUp, kHigh}, {kUp, kLow}, {kUp, kWingPair}},
      .lookups = {{kWingPair, kHigh},
                  {kBars, kHigh},
                  {kBars, kLow},
                  {kBars, kWingPair},
                  {kUp, kBars},
                  {kUp}},
  };
}

}  // namespace shortcube
