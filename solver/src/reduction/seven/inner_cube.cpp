// Stages 6 to 9: the 5x5's last three stages reduce the inner 5x5, and each t-centre is joined to
// the obliques beside it.
//
// Only a half turn of a third or middle layer parts those three. A stage that gives up some moves
// must leave them in a pattern that the later moves can join. With the joins, the 5x5's last stage
// would have some 94 bits, far too many for a beam, so here the side faces go first.
#include "reduction/inner_cube.hpp"

#include <utility>

#include "reduction/stages.hpp"

namespace shortcube::seven {
namespace {

template <Axis kAxis>
constexpr auto kThrees =
    join_key<kAxis, kLeftObliques, kTCentres, kRightObliques>;  // 171,500 values
constexpr Coordinate kSideJoin{"side-join", kThrees<kRL>};

// The moves that keep the inner side centres in upright bars, and the E slice's edges paired.
constexpr MoveSet kKeepingBars =
    (deeper(kKeepingE) & (kOuterTurns | ~moves_on(kUD))) | kShallowHalves;

uint32_t bars(const Cube& cube, Symmetry /*view*/) {
  return side_centres(cube, kXCentres) << 16 | side_centres(cube, kTCentres);
}

Stage like_five(std::string_view its_goal, std::string name, Goal goal) {
  return on_inner_cube(with_goal(five::stages(), its_goal), std::move(name), goal, kShallowHalves);
}

// Of the 5x5's last stage.
enum { kUp, kSideT, kHigh, kLow, kWingPair, kSlice };

}  // namespace

Stage inner_orientation() {
  constexpr int kRightJoin = 3;
  Stage stage = like_five("oriented", "7x7-stage6", kInnerOriented);
  stage.readings.push_back({{"join", kThrees<kRL>}});
  stage.sieve.push_back({kRightJoin});
  stage.table_megabytes = 385;
  stage.tuning.least_level = 1000;
  stage.tuning.parent_nanoseconds = 250;
  stage.tuning.cube_nanoseconds = 1100;
  return stage;
}

Stage inner_gathering() {
  constexpr int kFront = 0;
  constexpr int kFrontJoin = 5;
  Stage stage = like_five("gathered", "7x7-stage7", kInnerGathered);
  stage.readings.push_back({{"join", kThrees<kFB>}});
  stage.lookups.insert(stage.lookups.end(), {{kFrontJoin}, {kFront, kFrontJoin}});
  stage.table_megabytes = 322;
  stage.tuning.least_level = 1500;
  stage.tuning.full_levels = 9.5;
  stage.tuning.total_levels = 12;
  stage.tuning.parent_nanoseconds = 300;
  stage.tuning.cube_nanoseconds = 3200;
  return stage;
}

Stage inner_sides() {
  enum { kSliceAndX, kT, kRightJoin, kFrontJoin };
  Stage stage = like_five("reduced", "7x7-stage8",
                          {"inner-sides", "four edges' inner wings paired, side centres in bars"});
  stage.space.moves_after = kKeepingBars;
  stage.readings = {stage.readings[kSlice],
                    stage.readings[kSideT],
                    {kSideJoin},
                    {kSideJoin, Symmetry::quarter_turn(kUD)}};
  stage.sieve = {{kSliceAndX, kT}, {kRightJoin}, {kFrontJoin}};
  // clang-format off
  stage.lookups = {{kT, kRightJoin}, {kT, kFrontJoin},
                   {kSliceAndX, kRightJoin}, {kSliceAndX, kFrontJoin}, {kSliceAndX}, {kT}};
  // clang-format on
  stage.table_megabytes = 27;
  stage.tuning = {.damping = 0.66,
                  .level_share = 1,
                  .rising_levels = 7,
                  .full_levels = 8,
                  .total_levels = 12,
                  .pool_share = 1,
                  .enough = 0.1,
                  .parent_nanoseconds = 350,
                  .cube_nanoseconds = 800};
  return stage;
}

Stage inner_pairing() {
  enum { kBars = kSideT, kUpJoin = kSlice, kRightJoin, kFrontJoin };
  Stage stage = like_five("reduced", "7x7-stage9", kReducedToFive);
  stage.space.moves = kKeepingBars;
  stage.readings[kBars] = {{.name = "bars", .key = bars, .is_inner = true}};
  stage.readings[kUpJoin] = {{"up-join", kThrees<kUD>}};
  stage.readings.insert(stage.readings.end(),
                        {{kSideJoin}, {kSideJoin, Symmetry::quarter_turn(kUD)}});
  stage.sieve = {{kUp, kHigh}, {kUp, kLow}, {kUp, kWingPair}, {kUp, kUpJoin}};
  // clang-format off
  stage.lookups = {{kWingPair, kHigh}, {kRightJoin, kFrontJoin}, {kBars, kRightJoin},
                   {kBars, kFrontJoin}, {kUp, kBars}, {kHigh, kBars}, {kLow, kBars},
                   {kUp}, {kHigh}, {kLow}, {kWingPair}, {kUpJoin}};
  // clang-format on
  stage.table_megabytes = 308;
  stage.tuning.least_level = 8000;
  stage.tuning.level_share = 1.6;
  stage.tuning.full_levels = 15;
  stage.tuning.total_levels = 24;
  stage.tuning.pool_share = 0.4;
  stage.tuning.parent_nanoseconds = 700;
  stage.tuning.cube_nanoseconds = 1000;
  return stage;
}

}  // namespace shortcube::seven
