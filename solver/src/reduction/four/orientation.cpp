// Stage 2: the wings are oriented, so that R and L need no more quarter turns, and the R and L
// centres take one of the 12 patterns that the later moves can solve.
//
// Moves: outer turns and half turns.
// Free choices: which axis plays R-L, and which wing of each edge counts as the high one.
#include <functional>

#include "reduction/keys.hpp"
#include "reduction/shortlist.hpp"
#include "reduction/stage_list.hpp"

namespace shortcube::four {
namespace {

constexpr Coordinate kWingFlips{"wings", low_pieces<kWings>};    // 2,704,156 values
constexpr Coordinate kCentrePattern{"centres", x_pattern<kRL>};  // 70

enum { kWingReading, kCentreReading };

void choose_flips(const Shortlist& shortlist, const Cube& cube, Starts& starts) {
  const uint32_t centres = x_pattern<kRL>(cube, {});
  shortlist.for_each_fit(inverted(cube[kWings]), Shortlist::share_for(starts),
                         [&](uint32_t wings) { starts.add_keys(wings, centres); });
}

Choose flip_chooser(const StageTables& tables, TableStore& store) {
  return std::bind_front(choose_flips, Shortlist::of(tables, kWingReading, store));
}

}  // namespace

Stage orientation() {
  return {
      .goal = {"oriented", "wings oriented"},
      .space = {"4x4-stage2", kKeepingAllAxes, kKeepingOrientation, {kRL, 5}},
      .readings = {{kWingFlips}, {kCentrePattern}},
      .sieve = {{kWingReading, kCentreReading}},  // the whole stage in one table
      .frames = axis_choices(),
      .make_chooser = flip_chooser,
      .moves_at_goal = kKeepingOrientation & ~kHalfTurns,
      .table_megabytes = 122,
      .tuning = {.choice_share = 0.03,
                 .level_share = 0.75,
                 .full_levels = 6,
                 .total_levels = 9,
                 .pool_share = 1,
                 .parent_nanoseconds = 350,
                 .cube_nanoseconds = 1200},
  };
}

}  // namespace shortcube::four
