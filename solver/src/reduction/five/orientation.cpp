// Stage 3: wings and middle edges are oriented, so that R and L need no more quarter turns, and
// the R and L centres take one of the 432 patterns that the later moves can solve.
//
// Moves: outer turns and half turns (33).
// Free choices: which axis plays R-L, and which way round each edge counts as oriented. An edge
// may be paired up flipped, since the 3x3 stage has to orient it anyway; only the number of
// flipped edges must be even.
#include <functional>

#include "reduction/keys.hpp"
#include "reduction/shortlist.hpp"
#include "reduction/stage_list.hpp"

namespace shortcube::five {
namespace {

constexpr Coordinate kMiddleFlips{"middles", low_pieces<kHalves>};        // 2,048 values
constexpr Coordinate kWingFlips{"wings", low_pieces<kWings>};             // 2,704,156
constexpr Coordinate kCentrePattern{"centres", centre_pattern_key<kRL>};  // 4,900

enum { kMiddleReading, kWingReading, kCentreReading };

// The middles' key that goes with the wings': each half is low if its own wing is.
uint32_t middles_like(uint32_t wings, const Slots& slot_of_own_wing) {
  uint32_t middles = 0;
#pragma GCC unroll 6
  for (int slot = 0; slot < kSlots; slot += kLanes) {
    middles |= bits_of((wings >> widened(&slot_of_own_wing[slot]) & 1) != 0) << slot;
  }
  return middles;
}

void choose_flips(const Shortlist& shortlist, const Cube& cube, Starts& starts) {
  const Slots slot_of_wing = inverted(cube[kWings]);
  shortlist.for_each_fit(slot_of_wing, Shortlist::share_for(starts), [&](uint32_t wings) {
    starts.add_keys(middles_like(wings, picked(slot_of_wing, cube[kHalves])), wings,
                    centre_pattern(cube, kRL));
  });
}

Choose flip_chooser(const StageTables& tables, TableStore& store) {
  return std::bind_front(choose_flips, Shortlist::of(tables, kWingReading, store));
}

}  // namespace

Stage orientation() {
  return {
      .goal = {"oriented", "edge pieces oriented"},
      .space = {"stage3", kKeepingAllAxes, kKeepingOrientation, {kRL, 5}},
      .readings = {{kMiddleFlips}, {kWingFlips}, {kCentrePattern}},
      .sieve = {{kWingReading}, {kMiddleReading, kCentreReading}},
      .lookups = {{kMiddleReading, kWingReading}, {kCentreReading}, {kMiddleReading}},
      .frames = axis_choices(),
      .make_chooser = flip_chooser,
      .omens = Omens{.axis = kRL, .needs_all_edges = true, .choosiness = 14},
      .table_megabytes = 375,
      .tuning = {.choice_share = 0.03,
                 .level_share = 0.9,
                 .rising_levels = 8,
                 .full_levels = 9.5,
                 .taper = 0.7,
                 .total_levels = 12,
                 .pool_share = 1,
                 .enough = 0.08,
                 .parent_nanoseconds = 130,
                 .cube_nanoseconds = 520},
  };
}

}  // namespace shortcube::five
