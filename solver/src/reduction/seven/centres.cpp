// Stages 1 to 5: the six orbits of centres go to their axes, and both orbits of wings become even.
// For each axis the inner 5x5 goes first, since a second layer does not disturb it.
#include "reduction/outer_centres.hpp"
#include "reduction/stages.hpp"

namespace shortcube::seven {
namespace {

constexpr Coordinate kOuterT{"t", eight_key<kTCentres, kUD>};

constexpr StageTuning kFourOrbits{.damping = 0.66,
                                  .drops_repeats = true,
                                  .least_level = 3000,
                                  .level_share = 1.3,
                                  .rising_levels = 7,
                                  .full_levels = 13,
                                  .taper = 0.8,
                                  .total_levels = 18,
                                  .pool_share = 1,
                                  .enough = 0.1,
                                  .parent_nanoseconds = 600,
                                  .cube_nanoseconds = 500};

}  // namespace

Stage inner_axis() {
  Stage stage =
      on_inner_cube(with_goal(five::stages(), "first-axis"), "7x7-stage1", kInnerAxis, kWideTurns);
  stage.table_megabytes = 96;
  stage.tuning.pool_share = 1.5;
  return stage;
}

Stage ring() {
  Stage stage = into_ring(*Puzzle::of_size(7), "7x7-stage2",
                          {.least_level = 1500,
                           .level_share = 1,
                           .rising_levels = 5,
                           .full_levels = 8,
                           .total_levels = 10,
                           .pool_share = 1,
                           .enough = 0.1,
                           .parent_nanoseconds = 450,
                           .cube_nanoseconds = 500});
  stage.table_megabytes = 227;
  return stage;
}

Stage first_axis() {
  Stage stage = out_of_ring(kFirstAxis, {"7x7-stage3", kKeepingRing, kKeepingEveryAxis, {kRL, 4}},
                            {{"x", eight_key<kXCentres, kUD>}, kOuterT}, kFourOrbits);
  stage.table_megabytes = 126;
  return stage;
}

Stage inner_axes() {
  Stage stage = on_inner_cube(with_goal(five::stages(), "all-axes"), "7x7-stage4",
                              {"inner-axes", "all inner centres on their axes"},
                              kWideTurns & kKeepingOneAxis);
  stage.frames = {exchange_of_axes()};
  stage.table_megabytes = 39;
  stage.tuning.pool_share = 1.5;
  stage.tuning.cube_nanoseconds = 500;
  return stage;
}

Stage other_axes() {
  Stage stage = out_of_ring(kAllAxes, {"7x7-stage5", kKeepingRing, kKeepingEveryAxis, {kRL, 4}},
                            {{"x", eight_and_parity_key<kXCentres, kWings>}, kOuterT}, kFourOrbits);
  stage.frames = {Symmetry{}};
  stage.table_megabytes = 168;
  return stage;
}

}  // namespace shortcube::seven
