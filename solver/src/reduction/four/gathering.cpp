// Stage 3: the wings of four edges gather in the E slice, not yet paired, and the F and B centres
// take one of their 12 patterns, so that F and B need no more quarter turns.
//
// Moves: half turns, and quarter turns of F and B.
// Free choices: which of the two other axes plays F-B, and which four edges.
#include "reduction/keys.hpp"
#include "reduction/stage_list.hpp"
#include "reduction/strands.hpp"

namespace shortcube::four {
namespace {

// Where the four edges' wings are, and which go together: the last stage can pair only one in six
// of the ways in which high and low wings can share the slice.
uint32_t slice_wings(const Cube& cube, Symmetry /*view*/) {
  const auto partners = positions_in(cube, Strand::kLow);
  uint32_t key = 0;
  for (int position = 0; position < kEdges; ++position) {
    const int edge = edge_at(cube, Strand::kHigh, position);
    if (edge >= kFirstSliceEdge) key = key << 4 | partners[edge];
  }
  return key << kEdges | places_in(cube, Strand::kHigh);
}

// A start for each four edges that have no piece in the S slice, renamed as the E slice's. Colours
// play no part in the keys, so the same tables serve for any four.
void choose_four_edges(const Cube& cube, Starts& starts) {
  static const auto& wing_points = slot_points(kWings);
  uint32_t free = (1U << kEdges) - 1;
  for (int slot = 0; slot < kSlots; ++slot) {
    if (std::abs(wing_points[slot][kFB]) != kSecondLayer) continue;
    free &= ~(1U << (cube[kWings][slot] / 2));
  }
  if (__builtin_popcount(free) < 4) return;
  for (uint32_t edges = free; edges != 0; edges = (edges - 1) & free) {
    if (__builtin_popcount(edges) != 4) continue;
    Slots names = Slots::identity();
    int next_chosen = 2 * kFirstSliceEdge;
    int next_other = 0;
    for (int piece = 0; piece < kSlots; ++piece) {
      names[piece] = (edges >> (piece / 2) & 1) != 0 ? next_chosen++ : next_other++;
    }
    Cube renamed = cube;
    renamed[kWings] = picked(names, cube[kWings]);
    starts.add(renamed);
  }
}

constexpr Coordinate kSliceWings{"high-low", slice_wings};         // 117,600 values
constexpr Coordinate kFrontCentres{"fb-centres", x_pattern<kFB>};  // 70

}  // namespace

Stage gathering() {
  return {
      .goal = {"gathered", "four edges' wings in one slice"},
      .space = {"4x4-stage3", kKeepingS, kKeepingE, {kUD, 3}},
      .readings = {{kSliceWings}, {kFrontCentres}},
      .sieve = {{0, 1}},  // the whole stage in one table
      .frames = {Symmetry{}, Symmetry::quarter_turn(kRL)},
      .make_chooser = [](const StageTables&, TableStore&) { return choose_four_edges; },
      .table_megabytes = 23,
      .tuning = {.level_share = 0.75,
                 .full_levels = 6,
                 .total_levels = 9,
                 .pool_share = 1,
                 .parent_nanoseconds = 250,
                 .cube_nanoseconds = 2000},
  };
}

}  // namespace shortcube::four
