// The stages that take a large cube's outer centres and obliques to their axes.
//
// Eight centres can lie in 735,471 ways, too many for a table over two orbits. With a table for
// each orbit alone, a beam finishes some orbits, and then cannot finish the others without spoiling
// those. So it first only takes them into a *ring* of four faces, which is easy. There they can lie
// in 12,870 ways, and every two orbits get a table.
#pragma once

#include <string>
#include <vector>

#include "cube/puzzle.hpp"
#include "reduction/inner_cube.hpp"

namespace shortcube {

// A mirror swaps left and right obliques, so one table serves for both. The key's last bit says
// which it follows.
template <Kind kKind, Axis kColours>
uint32_t eight_key(const Cube7& cube, Symmetry view) {
  const Kind kind = view.is_mirror_image() ? mirrored(kKind) : kKind;
  return slots_with_axis(cube[kind], kColours) << 1 | uint32_t{kind != kKind};
}

// Only an inner quarter turn changes the parity of that layer's wings.
template <Kind kKind, Kind kEvenWings>
uint32_t eight_and_parity_key(const Cube7& cube, Symmetry view) {
  return eight_key<kKind, kUD>(cube, view) | uint32_t{is_odd(cube[kEvenWings])};
}

// The rotation between two of these stages. It takes R-L to U-D, and back.
inline Symmetry exchange_of_axes() { return Symmetry::quarter_turn(kFB); }

// With the inner centres of R's and L's colours on R and L, the others of those colours leave U and
// D. Free choice: which of the two other axes plays U-D.
Stage into_ring(const Puzzle& puzzle, std::string name, const StageTuning& tuning);

// The ring is round R-L, and the centres of U's and D's colours go to U and D: both orbits of
// obliques, and one or two more.
Stage out_of_ring(Goal goal, Space space, const std::vector<Coordinate>& more_orbits,
                  const StageTuning& tuning);

constexpr Goal kFirstAxis{"first-axis", "two opposite colours' centres on their axis"};
constexpr Goal kAllAxes{"all-axes", "all centres on their axes, no edge parity"};

// The moves that keep...
constexpr MoveSet kKeepingRing = deeper(kKeepingAllAxes) | shallow(kKeepingOneAxis);
constexpr MoveSet kKeepingEveryAxis = deeper(kKeepingAllAxes) | kShallowHalves;

}  // namespace shortcube
