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

constexpr Coordinate kSliceWings{"high-low", slice_wings};         // 117,600 values
constexpr Coordinate kFrontCentres{"fb-centres", x_pattern<kFB>};  // 70

}  // namespace

Stage gathering() {
  return {
      .goal = "four edges' wings in one slice",
      .space = {"4x4-stage3", kKeepingS, kKeepingE, {kUD, 3}},
      .readings = {{&kSliceWings}, {&kFrontCentres}},
      .sieve = {{0, 1}},  // the whole stage in one table
      .frames = {Symmetry{}, Symmetry::quarter_turn(kRL)},
      .make_chooser = [](const StageTables&, TableStore&) { return choose_four_edges; },
      .tuning = {.level_share = 0.75,
                 .full_levels = 6,
                 .total_levels = 9,
                 .pool_share = 1,
                 .parent_nanoseconds = 250,
                 .cube_nanoseconds = 2000},
  };
}

}  // namespace shortcube::four
