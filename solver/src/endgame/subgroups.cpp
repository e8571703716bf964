#include "endgame/subgroups.hpp"

#include <cstdlib>
#include <utility>

#include "endgame/edges.hpp"
#include "reduction/keys.hpp"
#include "reduction/stage_list.hpp"

namespace shortcube {
namespace {

constexpr uint32_t kOutside = ~0U;

bool is_in_inner_layer(int wing, Axis axis) {
  return std::abs(layer_of(kWings, wing, axis)) == kSecondLayer;
}

// How the eight wings between R and L lie. All others must be in their places.
uint32_t inner_wings_key(const Slots& places) {
  static const uint32_t inner = slots_where(
      Slots::identity(), [](int slot) { return slot < kSlots && is_in_inner_layer(slot, kRL); });
  uint32_t key = 0;
  for (int slot = 0; slot < kSlots; ++slot) {
    if ((inner >> slot & 1) != 0) {
      key = key << 3 | __builtin_popcount(inner & ((1U << places[slot]) - 1));
    } else if (places[slot] != slot) {
      return kOutside;
    }
  }
  return key;
}

uint32_t wings_by_middles(const Cube& cube, Symmetry /*view*/) {
  return inner_wings_key(places_by_middles(cube));
}

uint32_t twins_and_parities(const Cube& cube, Symmetry /*view*/) {
  const uint32_t parities = uint32_t{is_odd(cube[kWings])} << 1 | uint32_t{has_swap_parity(cube)};
  return inner_wings_key(places_by_twins(cube)) | parities << kSlots;
}

// The t-centres move with the x-centres beside them.
uint32_t centres_around_the_axis(const Cube& cube, Symmetry /*view*/) {
  uint32_t key = 0;
  for (int slot = 0; slot < kSlots; ++slot) {
    const int colour = cube[kXCentres][slot];
    if (slot / 4 % kAxes != kRL) key = key << 2 | colour / kAxes << 1 | int{colour % kAxes == kFB};
  }
  return key;
}

// Half turns keep each wing high or low, and in its four edges.
uint32_t twins_and_swap_parity(const Cube& cube, Symmetry /*view*/) {
  const Slots places = places_by_twins(cube);
  uint32_t key = 0;
  for (int slot = 0; slot < kSlots; slot += 2) {
    const Point& at = slot_points(kWings)[slot];
    const Point& place = slot_points(kWings)[places[slot]];
    for (const Axis axis : {kUD, kRL, kFB}) {
      if (std::abs(at[axis]) != std::abs(place[axis]) || places[slot] % 2 != 0) return kOutside;
      if (std::abs(at[axis]) == kOuterLayer) key = key << 1 | int{place[axis] > 0};
    }
  }
  if (is_odd(cube[kWings])) return kOutside;
  return key << 1 | uint32_t{has_swap_parity(cube)};
}

uint32_t centres_on_their_axes(const Cube& cube, Symmetry /*view*/) {
  return slots_where(cube[kXCentres], [](uint8_t colour) { return colour < kAxes; });
}

constexpr Coordinate kWingsByMiddles{"wings", wings_by_middles};  // 40,320 values
constexpr Coordinate kWingsByTwins{"wings", twins_and_parities};  // 420
constexpr Coordinate kBars{"centres", centres_around_the_axis};   // 2,520
constexpr Coordinate kTwinsInSlices{"wings", twins_and_swap_parity};
constexpr Coordinate kCentresOnAxes{"centres", centres_on_their_axes};

std::vector<Subgroup> subgroups_of(const Puzzle& puzzle) {
  constexpr MoveSet kSlicing = kMovesOfFive & moves_on(kRL) & ~kOuterTurns;
  constexpr MoveSet kAroundOneAxis = kSlicing | (kHalfTurns & kOuterTurns & ~moves_on(kRL));
  const MoveSet keep_it_reduced = kOuterTurns | (kMovesOfFive & ~puzzle.moves);
  const bool has_middles = puzzle.has(kHalves);
  // Flipped edges, and any faults in up to four edges.
  std::vector<Subgroup> subgroups{
      {.space = {puzzle.name() + "-one-axis", kAroundOneAxis, keep_it_reduced, {kRL, 4}},
       .pairing = has_middles ? &kWingsByMiddles : &kWingsByTwins,
       .centres = &kBars,
       .frames = axis_choices(),
       .lone_moves = kSlicing}};
  if (has_middles) return subgroups;
  // Two swapped edges.
  subgroups.push_back({.space = {puzzle.name() + "-half-turns",
                                 kHalfTurns & kMovesOfFive,
                                 keep_it_reduced,
                                 {kUD, 4}},
                       .pairing = &kTwinsInSlices,
                       .centres = &kCentresOnAxes,
                       .frames = {Symmetry{}}});
  return subgroups;
}

}  // namespace

SubgroupTables::SubgroupTables(Subgroup description, TableStore& store)
    : subgroup(std::move(description)),
      pairing(subgroup.space, *subgroup.pairing, store),
      centres(subgroup.space, *subgroup.centres, store),
      distances(subgroup.space, pairing, centres, store) {}

std::optional<SubgroupTables::Position> SubgroupTables::position_of(const Cube& cube) const {
  const uint32_t its_pairing = pairing.number_of(subgroup.pairing->key_of(cube, {}));
  if (its_pairing == Numbering::kNone) return std::nullopt;
  const uint32_t its_centres = centres.number_of(subgroup.centres->key_of(cube, {}));
  if (its_centres == Numbering::kNone) return std::nullopt;
  return Position{its_pairing, its_centres};
}

std::vector<SubgroupTables> subgroup_tables(const Puzzle& puzzle, TableStore& store) {
  std::vector<SubgroupTables> tables;
  for (const Subgroup& subgroup : subgroups_of(puzzle)) tables.emplace_back(subgroup, store);
  return tables;
}

}  // namespace shortcube
