// Stage 2: the other centres go to their axes, and the wings' permutation becomes even.
//
// Moves: outer turns, half turns and every turn of the R-L axis (43).
// Only an inner quarter turn changes the wings' parity, and no later stage has one.
#include "reduction/keys.hpp"
#include "reduction/stage_list.hpp"

namespace shortcube::five {
namespace {

uint32_t x_centres(const Cube& cube, Symmetry /*view*/) {
  return slots_with_axis(cube[kXCentres], kUD);
}

uint32_t t_centres_and_parity(const Cube& cube, Symmetry /*view*/) {
  return slots_with_axis(cube[kTCentres], kUD) << 1 | uint32_t{is_odd(cube[kWings])};
}

constexpr Coordinate kX{"x", x_centres};                        // 12,870 values
constexpr Coordinate kT{"t-and-parity", t_centres_and_parity};  // 25,740

}  // namespace

Stage other_axes() {
  return {
      .goal = {"all-axes", "all centres on their axes, no edge parity"},
      .space = {"stage2", kKeepingOneAxis, kKeepingAllAxes, {kRL, 4}},
      .readings = {{kX}, {kT}},
      .sieve = {{0, 1}},  // the whole stage in one table
      .table_megabytes = 38,
      .tuning = {.sieve_recall = 0.9,
                 .level_share = 0.5,
                 .rising_levels = 7.5,
                 .full_levels = 8.5,
                 .taper = 0.7,
                 .total_levels = 13,
                 .pool_share = 4.5,
                 .enough = 0.08,
                 .parent_nanoseconds = 90,
                 .cube_nanoseconds = 130},
  };
}

}  // namespace shortcube::five
