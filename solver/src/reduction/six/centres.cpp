// Stages 1 to 4: the four orbits of centres go to their axes, and both orbits of wings become even.
//
// The deepest block of each axis only rotates this cube. The search never makes those moves, but in
// the tables they take the goal to each orientation.
#include "reduction/outer_centres.hpp"

namespace shortcube::six {
namespace {

constexpr MoveSet kRotations = deeper(kCoreTurns);

const Puzzle& puzzle() { return *Puzzle::of_size(6); }

void choose_colours(const Cube7& cube, Starts& starts) {
  starts.add_keys(eight_key<kInnerXCentres, kUD>(cube, {}));
  starts.add_keys(eight_key<kInnerXCentres, kRL>(cube, {}));
  starts.add_keys(eight_key<kInnerXCentres, kFB>(cube, {}));
}

}  // namespace

// To these centres Rw is only R, but it leads to another cube, and so enlarges the pool.
Stage inner_axis() {
  return {
      .goal = kInnerAxis,
      .space = {"6x6-stage1",
                deeper(kMovesOfFive) | kWideTurns,
                deeper(kKeepingAllAxes) | kRotations | kWideTurns,
                {kRL, 4}},
      .readings = {{{"eight", eight_key<kInnerXCentres, kRL>}}},  // 735,471 values
      .sieve = {{0}},
      .make_chooser = [](const StageTables&, TableStore&) { return choose_colours; },
      .table_megabytes = 39,
      .tuning = {.level_share = 0.3,
                 .total_levels = 7,
                 .pool_share = 1,
                 .enough = 0.1,
                 .parent_nanoseconds = 300},
  };
}

Stage ring() {
  Stage stage = into_ring(puzzle(), "6x6-stage2",
                          {.level_share = 0.7,
                           .rising_levels = 5,
                           .full_levels = 8,
                           .total_levels = 9,
                           .pool_share = 1,
                           .enough = 0.1,
                           .parent_nanoseconds = 400,
                           .cube_nanoseconds = 600});
  stage.table_megabytes = 170;
  return stage;
}

Stage first_axis() {
  Stage stage = out_of_ring(kFirstAxis,
                            {"6x6-stage3", kKeepingRing & ~kRotations, kKeepingEveryAxis, {kRL, 4}},
                            {{"x", eight_key<kXCentres, kUD>}},
                            {.damping = 0.66,
                             .drops_repeats = true,
                             .least_level = 1500,
                             .level_share = 1,
                             .rising_levels = 7,
                             .full_levels = 10,
                             .taper = 0.8,
                             .total_levels = 14,
                             .pool_share = 1,
                             .enough = 0.1,
                             .parent_nanoseconds = 500,
                             .cube_nanoseconds = 400});
  stage.table_megabytes = 82;
  return stage;
}

Stage other_axes() {
  Stage stage = out_of_ring(kAllAxes,
                            {"6x6-stage4",
                             kKeepingRing | deeper(kKeepingOneAxis),
                             kKeepingEveryAxis | kRotations,
                             {kRL, 4}},
                            {{"x", eight_and_parity_key<kXCentres, kWings>},
                             {"inner-x", eight_and_parity_key<kInnerXCentres, kInnerWings>}},
                            {.damping = 0.66,
                             .drops_repeats = true,
                             .least_level = 2500,
                             .level_share = 1,
                             .rising_levels = 7,
                             .full_levels = 12,
                             .taper = 0.8,
                             .total_levels = 17,
                             .pool_share = 1,
                             .enough = 0.1,
                             .parent_nanoseconds = 700,
                             .cube_nanoseconds = 500});
  stage.table_megabytes = 223;
  return stage;
}

}  // namespace shortcube::six
