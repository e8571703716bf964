// Stage 4: the twelve pieces of four edges gather in the E slice, not yet paired, and the F and B
// centres take one of their 432 patterns, so that F and B need no more quarter turns.
//
// Moves: half turns, and quarter turns of F and B (25).
// Free choices: which of the two other axes plays F-B, and which four edges. These moves cannot
// take a piece out of the S slice, so the four must have all twelve pieces in the F and B layers.
#include "reduction/five/stages.hpp"
#include "reduction/keys.hpp"

namespace shortcube::five {
namespace {

// Where one strand has the four edges. Their colours play no part, so the same tables serve for
// any four.
uint32_t places_in(const Cube& cube, Strand strand) {
  uint32_t places = 0;
  for (int position = 0; position < kEdges; ++position) {
    places |= uint32_t{edge_at(cube, strand, position) >= kFirstSliceEdge} << position;
  }
  return places;
}

uint32_t middles(const Cube& cube, Symmetry /*view*/) { return places_in(cube, Strand::kMiddle); }

uint32_t middles_and_wings(const Cube& cube, Symmetry view) {
  return (places_in(cube, wings_in(view)) << kEdges | middles(cube, view)) << 1 |
         uint32_t{view.is_mirror_image()};
}

// Here the order counts too: the last stage can pair only one in six of the ways in which high
// and low wings can share the slice.
uint32_t high_to_low(const Cube& cube, Symmetry /*view*/) {
  const auto partners = positions_in(cube, Strand::kLow);
  uint32_t key = 0;
  for (int position = 0; position < kEdges; ++position) {
    const int edge = edge_at(cube, Strand::kHigh, position);
    if (edge >= kFirstSliceEdge) key = key << 4 | partners[edge];
  }
  return key << kEdges | places_in(cube, Strand::kHigh);
}

constexpr Coordinate kFrontCentres{"fb-centres", centre_pattern_key<kFB>};  // 4,900 values
constexpr Coordinate kMiddles{"middles", middles};                          // 70
constexpr Coordinate kMiddlesAndWings{"middles-wings", middles_and_wings};  // 2 x 4,900
constexpr Coordinate kHighToLow{"high-low", high_to_low};                   // 117,600

// The cube with these four edges renamed as the E slice's, which the coordinates follow.
Cube following(Cube cube, uint32_t edges) {
  Slots names = Slots::identity();
  int next_followed = 2 * kFirstSliceEdge;
  int next_other = 0;
  for (int piece = 0; piece < kSlots; ++piece) {
    names[piece] = (edges >> (piece / 2) & 1) != 0 ? next_followed++ : next_other++;
  }
  for (const Kind kind : {kWings, kHalves}) cube[kind] = picked(names, cube[kind]);
  return cube;
}

void choose_edges(const Cube& cube, Starts& starts) {
  static const auto& wing_points = slot_points(kWings);
  uint32_t free = (1U << kEdges) - 1;
  for (int slot = 0; slot < kSlots; ++slot) {
    if (std::abs(wing_points[slot][kFB]) != 1) continue;
    free &= ~(1U << (cube[kWings][slot] / 2) | 1U << (cube[kHalves][slot] / 2));
  }
  if (__builtin_popcount(free) < 4) return;
  for (uint32_t edges = free; edges != 0; edges = (edges - 1) & free) {
    if (__builtin_popcount(edges) == 4) starts.add(following(cube, edges));
  }
}

}  // namespace

Stage gathering() {
  enum { kFront, kMiddle, kHigh, kLow, kWingPair };
  return {
      .goal = "four edges' pieces in one slice",
      .space = {"stage4", kStage4Moves, kStage5Moves, {kUD, 3}},
      .readings = {{&kFrontCentres},
                   {&kMiddles},
                   {&kMiddlesAndWings},
                   {&kMiddlesAndWings, Symmetry::mirror(kRL)},
                   {&kHighToLow}},
      .sieve = {{kFront, kHigh}, {kFront, kLow}, {kWingPair, kMiddle}},
      .lookups = {{kFront, kWingPair}, {kFront}, {kWingPair}},
      .frames = {Symmetry{}, Symmetry::quarter_turn(kRL)},
      .make_chooser = [](const StageTables&, TableStore&) { return choose_edges; },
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
