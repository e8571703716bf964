// Stages 5 to 7: the 4x4's last three stages reduce the inner 4x4, and the obliques join in pairs.
//
// Only a half turn of a third layer parts two obliques. A stage that gives up the quarter turns of
// an axis must leave that axis's obliques in a pattern that the later moves can join.
#include "reduction/inner_cube.hpp"

#include <utility>

#include "reduction/stages.hpp"

namespace shortcube::six {
namespace {

template <Axis kAxis>
constexpr auto kPairs = join_key<kAxis, kLeftObliques, kRightObliques>;  // 2,450 values

Stage like_four(std::string_view its_goal, std::string name, Goal goal) {
  return on_inner_cube(with_goal(four::stages(), its_goal), std::move(name), goal, kShallowHalves);
}

}  // namespace

Stage inner_orientation() {
  enum { kWingFlips, kRight, kRightJoin };
  Stage stage = like_four("oriented", "6x6-stage5", kInnerOriented);
  stage.readings.push_back({{"join", kPairs<kRL>}});
  stage.sieve.push_back({kRightJoin, kRight});
  stage.table_megabytes = 127;
  stage.tuning.total_levels = 9;
  stage.tuning.cube_nanoseconds = 1800;
  return stage;
}

Stage inner_gathering() {
  enum { kWingPair, kFront, kFrontJoin };
  Stage stage = like_four("gathered", "6x6-stage6", kInnerGathered);
  stage.readings.push_back({{"join", kPairs<kFB>}});
  stage.sieve.push_back({kFrontJoin, kFront});
  stage.table_megabytes = 28;
  stage.tuning.total_levels = 10;
  stage.tuning.cube_nanoseconds = 2800;
  return stage;
}

Stage inner_pairing() {
  enum { kWingPair, kUp, kSlice, kUpJoin, kRightJoin, kFrontJoin };
  constexpr Coordinate kSideJoin{"side-join", kPairs<kRL>};
  Stage stage = like_four("reduced", "6x6-stage7", kReducedToFive);
  stage.readings.insert(
      stage.readings.end(),
      {{{"up-join", kPairs<kUD>}}, {kSideJoin}, {kSideJoin, Symmetry::quarter_turn(kUD)}});
  // clang-format off
  stage.sieve = {{kWingPair, kUpJoin}, {kWingPair, kSlice}, {kRightJoin, kFrontJoin}, {kUpJoin, kUp}};
  stage.lookups = {{kWingPair, kUp}, {kSlice, kUp}, {kSlice, kRightJoin}, {kSlice, kFrontJoin},
                   {kSlice, kUpJoin}, {kWingPair, kRightJoin}, {kWingPair, kFrontJoin},
                   {kWingPair}, {kSlice}, {kUpJoin}, {kRightJoin}, {kFrontJoin}};
  // clang-format on
  stage.table_megabytes = 20;
  stage.tuning = {.damping = 0.7,
                  .drops_repeats = true,
                  .least_level = 1500,
                  .level_share = 1,
                  .rising_levels = 7,
                  .full_levels = 11,
                  .taper = 0.8,
                  .total_levels = 15,
                  .pool_share = 1,
                  .enough = 0.15,
                  .parent_nanoseconds = 550,
                  .cube_nanoseconds = 800};
  return stage;
}

}  // namespace shortcube::six
