// Stage 1: each pair of opposite colours has its centres on one axis, whichever, and the wings'
// permutation is even.
//
// Moves: all. Only an inner quarter turn changes the wings' parity, and no later stage has one.
// On this cube the last block of each axis only rotates it. The search never makes those moves, but
// in the tables they take the goal to each orientation.
#include "reduction/keys.hpp"
#include "reduction/stage_list.hpp"

namespace shortcube::four {
namespace {

uint32_t eight_and_parity(const Cube& cube, Symmetry view) {
  return slots_with_axis(cube[kXCentres], axis_of(view(kR))) << 1 | uint32_t{is_odd(cube[kWings])};
}

constexpr Coordinate kEight{"eight-and-parity", eight_and_parity};  // 2 x 735,471 values

}  // namespace

Stage axes() {
  const std::vector<Symmetry> colours = axis_choices();
  return {
      .goal = {"all-axes", "all centres on their axes, no flip parity"},
      .space = {"4x4-stage1", kMovesOfFive, kKeepingAllAxes | kCoreTurns, {kRL, 4}},
      .readings = {{kEight, colours[0]}, {kEight, colours[1]}, {kEight, colours[2]}},
      .sieve = {{0}, {1}, {2}},
      .table_megabytes = 66,
      .tuning = {.level_share = 1,
                 .full_levels = 6,
                 .total_levels = 10,
                 .pool_share = 1,
                 .parent_nanoseconds = 500},
  };
}

}  // namespace shortcube::four
