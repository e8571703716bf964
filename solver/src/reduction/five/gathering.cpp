// Stage 4: the twelve pieces of four edges gather in the E slice, not yet paired, and the F and B
// centres take one of their 432 patterns, so that F and B need no more quarter turns.
//
// Moves: half turns, and quarter turns of U, D, F and B (29).
// Free choices: which of the two other axes plays F-B, and which four edges.
#include <algorithm>
#include <bit>

#include "reduction/five/edge_choice.hpp"
#include "reduction/keys.hpp"
#include "reduction/stage_list.hpp"

namespace shortcube::five {
namespace {

// The goal does not tell F's colour from B's, in either kind of centre.
uint32_t front_centres(const Cube& cube, Symmetry /*view*/) {
  const uint32_t pattern = centre_pattern(cube, kFB);
  return pattern ^ (pattern & 0x11) * 0x0F0F;
}

// Where one strand has the four edges. Their colours play no part, so the same tables serve for
// any four.
uint32_t middles(const Cube& cube, Symmetry /*view*/) { return places_in(cube, Strand::kMiddle); }

uint32_t middles_and_wings_key(uint32_t middles, uint32_t wings, Strand strand) {
  return (wings << kEdges | middles) << 1 | uint32_t{strand == Strand::kLow};
}

uint32_t middles_and_wings(const Cube& cube, Symmetry view) {
  const Strand strand = wings_in(view);
  return middles_and_wings_key(middles(cube, view), places_in(cube, strand), strand);
}

// Here it also matters which high wing goes with which low one. Number each four from 0 to 3 by
// position. The last stage can change a matching only by an exclusive or of all the low numbers
// with one constant. So of the 24 matchings, six *orders* differ: what the first high wing's
// partner gives in exclusive or with the second's, and with the third's, in two bits each.
constexpr std::array<uint32_t, 6> kOrders{0b0110, 0b0111, 0b1001, 0b1011, 0b1101, 0b1110};

uint32_t high_to_low_key(uint32_t highs, uint32_t lows, uint32_t order) {
  return (highs << kEdges | lows) << 4 | order;
}

using Partners = std::array<uint8_t, kEdges>;  // for each high wing's position, its low wing's

Partners partners_in(const Cube& cube) {
  const auto lows = positions_in(cube, Strand::kLow);
  Partners partners;
#pragma GCC unroll 12
  for (int high = 0; high < kEdges; ++high)
    partners[high] = lows[edge_at(cube, Strand::kHigh, high)];
  return partners;
}

uint32_t order_of(const Partners& partners, uint32_t highs, uint32_t lows) {
  std::array<uint32_t, 3> ranks;
#pragma GCC unroll 3
  for (uint32_t& rank : ranks) {
    rank = std::popcount(lows & ((1U << partners[std::countr_zero(highs)]) - 1));
    highs &= highs - 1;
  }
  return (ranks[0] ^ ranks[1]) << 2 | (ranks[0] ^ ranks[2]);
}

uint32_t high_to_low(const Cube& cube, Symmetry /*view*/) {
  const uint32_t highs = places_in(cube, Strand::kHigh);
  const uint32_t lows = places_in(cube, Strand::kLow);
  return high_to_low_key(highs, lows, order_of(partners_in(cube), highs, lows));
}

constexpr Coordinate kFrontCentres{"fb-centres", front_centres};            // 1,225 values
constexpr Coordinate kMiddles{"middles", middles};                          // 495
constexpr Coordinate kMiddlesAndWings{"middles-wings", middles_and_wings};  // 2 x 245,025
constexpr Coordinate kHighToLow{"high-low", high_to_low};                   // 6 x 245,025

enum { kFront, kMiddle, kHigh, kLow, kWingPair };

void choose_edges(const EdgeChoice& choice, double mean_share, const Cube& cube, Starts& starts) {
  const uint32_t front = front_centres(cube, {});
  const Partners partners = partners_in(cube);
  choice.for_each_good(cube, mean_share * std::sqrt(starts.worth), [&](const Places& places) {
    const auto [highs, lows, middles] = places;
    starts.add_keys(front, middles, middles_and_wings_key(middles, highs, Strand::kHigh),
                    middles_and_wings_key(middles, lows, Strand::kLow),
                    high_to_low_key(highs, lows, order_of(partners, highs, lows)));
  });
}

Choose edge_chooser(const StageTables& tables, TableStore& store) {
  const auto alone = [&](int reading, uint32_t key) {
    const auto is_its_own = [&](const BoundLookup& lookup) {
      return lookup.row == reading && lookup.column == reading;
    };
    Keys numbers{};
    numbers[reading] = tables.numberings[reading].number_of(key);
    const auto own = std::ranges::find_if(tables.lookups, is_its_own);
    return tables.lookups.at(own - tables.lookups.begin()).at(numbers);
  };
  const auto cost = [&](Strand first, uint32_t places, uint32_t next) {
    if (first == Strand::kMiddle)
      return alone(kHigh, middles_and_wings_key(places, next, Strand::kHigh));
    if (first == Strand::kLow)
      return alone(kLow, middles_and_wings_key(next, places, Strand::kLow));
    uint8_t least = UINT8_MAX;
    for (const uint32_t order : kOrders) {
      least = std::min(least, alone(kWingPair, high_to_low_key(places, next, order)));
    }
    return least;
  };
  return std::bind_front(choose_edges,
                         EdgeChoice(tables, store, std::bind_front(alone, kMiddle), cost),
                         tables.stage.tuning.choice_share);
}

}  // namespace

Stage gathering() {
  return {
      .goal = {"gathered", "four edges' pieces in one slice"},
      .space = {"stage4", kKeepingOrientation, kKeepingE, {kUD, 3}},
      .readings = {{kFrontCentres},
                   {kMiddles},
                   {kMiddlesAndWings},
                   {kMiddlesAndWings, Symmetry::mirror(kRL)},
                   {kHighToLow}},
      .sieve = {{kHigh}, {kLow}, {kWingPair}, {kFront, kMiddle}},
      .lookups = {{kWingPair, kMiddle}, {kFront}, {kMiddle}},
      .frames = {Symmetry{}, Symmetry::quarter_turn(kRL)},
      .make_chooser = edge_chooser,
      .omens = Omens{.axis = kFB, .needs_all_edges = false, .choosiness = 12},
      .table_megabytes = 210,
      .tuning = {.damping = 0.66,
                 .choice_share = 0.016,  // for a cube of mean worth
                 .sieve_recall = 0.92,
                 .level_share = 1.2,
                 .rising_levels = 7.1,
                 .full_levels = 8.5,
                 .taper = 0.65,
                 .total_levels = 11.5,
                 .pool_share = 2,
                 .enough = 0.14,
                 .parent_nanoseconds = 160,
                 .cube_nanoseconds = 2000},
  };
}

}  // namespace shortcube::five
