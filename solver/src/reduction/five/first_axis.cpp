// Stage 1: the centres of R's and L's colours go to the R and L faces, in any order.
//
// Moves: all 63. Free choice: which axis plays R-L.
// With those centres out of the way, the inner layers of the R-L axis stay free to turn.
#include "reduction/keys.hpp"
#include "reduction/stage_list.hpp"

namespace shortcube::five {
namespace {

template <Kind kKind>
uint32_t both_colours(const Cube& cube, Symmetry /*view*/) {
  return slots_with_axis(cube[kKind], kRL);
}

template <Kind kKind>
uint32_t one_colour(const Cube& cube, Symmetry view) {
  return slots_with_colour(cube[kKind], view(kR));
}

constexpr Coordinate kEightX{"eight-x", both_colours<kXCentres>};  // 735,471 values
constexpr Coordinate kEightT{"eight-t", both_colours<kTCentres>};
// All sixteen together are too many for a table, but four of each kind show how the kinds relate.
constexpr Coordinate kFourX{"four-x", one_colour<kXCentres>};  // 10,626
constexpr Coordinate kFourT{"four-t", one_colour<kTCentres>};

}  // namespace

Stage first_axis() {
  enum { kX, kT, kRightX, kLeftX, kRightT, kLeftT };
  const Symmetry left = Symmetry::mirror(kRL);
  return {
      .goal = {"first-axis", "two opposite colours' centres on their axis"},
      .space = {"stage1", kMovesOfFive, kKeepingOneAxis, {kRL, 4}},
      .readings = {{kEightX}, {kEightT}, {kFourX}, {kFourX, left}, {kFourT}, {kFourT, left}},
      .sieve = {{kX}, {kT}},
      // clang-format off
      .lookups = {{kRightX, kRightT}, {kRightX, kLeftT}, {kLeftX, kRightT}, {kLeftX, kLeftT},
                  {kRightX}, {kLeftX}, {kRightT}, {kLeftT}},
      // clang-format on
      .frames = axis_choices(),
      .table_megabytes = 82,
      .tuning = {.sieve_recall = 0.88,
                 .level_share = 1.5,
                 .rising_levels = 4.4,
                 .full_levels = 6,
                 .taper = 0.68,
                 .total_levels = 12,
                 .pool_share = 3.5,
                 .enough = 0.12,
                 .parent_nanoseconds = 250},
  };
}

}  // namespace shortcube::five
