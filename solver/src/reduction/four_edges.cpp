// Stage 4: four edges are paired in the E slice, and the centres of F, B, R and L form vertical
// bars, so that F and B need no more quarter turns.
//
// Moves: half turns, and quarter turns of F and B (25).
// Free choices: which of the two other axes plays F-B, and which four edges. These moves cannot
// take a piece out of the S slice, so the four must have all twelve pieces in the F and B layers.
#include "reduction/keys.hpp"
#include "reduction/stages.hpp"

namespace shortcube {
namespace {

// Where one strand has the four edges, and for each where its piece in the other strand is. The
// edges' colours play no part, so the same tables serve for any four.
uint32_t pairing(const Cube& cube, Strand from, Strand to) {
  const auto partners = positions_in(cube, to);
  uint32_t positions = 0;
  uint32_t partner_positions = 0;
  for (int position = 0; position < kEdges; ++position) {
    const int edge = edge_at(cube, from, position);
    if (edge < kFirstSliceEdge) continue;
    positions |= 1U << position;
    partner_positions = partner_positions << 4 | partners[edge];
  }
  return partner_positions << kEdges | positions;
}

uint32_t middle_to_wing(const Cube& cube, Symmetry view) {
  return pairing(cube, Strand::kMiddle, wings_in(view)) << 1 | uint32_t{view.is_mirror_image()};
}

uint32_t high_to_low(const Cube& cube, Symmetry /*view*/) {
  return pairing(cube, Strand::kHigh, Strand::kLow);
}

constexpr Coordinate kFrontCentres{"fb-centres", centre_pattern_key<kFB>};  // 4,900 values
constexpr Coordinate kRightCentres{"rl-centres", centre_pattern_key<kRL>};  // 432
constexpr Coordinate kMiddleToWing{"middle-wing", middle_to_wing};          // 2 x 117,600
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

Stage four_edges_stage() {
  enum { kFront, kRight, kHigh, kLow, kWingPair };
  return {
      .goal = "four edges paired, side centres in bars",
      .space = {"stage4", kStage4Moves, kStage5Moves, {kUD, 3}},
      .readings = {{&kFrontCentres},
                   {&kRightCentres},
                   {&kMiddleToWing},
                   {&kMiddleToWing, Symmetry::mirror(kRL)},
                   {&kHighToLow}},
      .sieve = {{kFront, kHigh}, {kFront, kLow}, {kFront, kWingPair}},
      .lookups = {{kFront, kRight}, {kHigh}, {kLow}, {kWingPair}, {kFront}},
      .frames = {Symmetry{}, Symmetry::quarter_turn(kRL)},
      .choose = choose_edges,
  };
}

}  // namespace shortcube
