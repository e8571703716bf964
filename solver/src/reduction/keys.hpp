// Ways to read a cube that several stages share.
#pragma once

#include <cstdint>

#include "cube/symmetry.hpp"

namespace shortcube {

inline uint32_t slots_with_colour(const Slots& centres, Face colour) {
  return slots_where(centres, [colour](uint8_t held) { return held == colour; });
}

inline uint32_t slots_with_axis(const Slots& centres, Axis axis) {
  return slots_with_colour(centres, static_cast<Face>(axis)) |
         slots_with_colour(centres, static_cast<Face>(axis + kAxes));
}

// Once the centres are on their axes: which of this axis's 16 have its first colour.
inline uint32_t centre_pattern(const Cube& cube, Axis axis) {
  const auto face = static_cast<Face>(axis);
  const uint32_t x_centres = slots_with_colour(cube[kXCentres], face) >> (4 * axis);
  const uint32_t t_centres = slots_with_colour(cube[kTCentres], face) >> (4 * axis);
  const uint32_t both = x_centres | t_centres << 4;  // the opposite face's are 12 bits up
  return (both & 0xFF) | (both >> 12 & 0xFF) << 8;
}

template <Axis kAxis>
uint32_t centre_pattern_key(const Cube& cube, Symmetry /*view*/) {
  return centre_pattern(cube, kAxis);
}

// The same for the x-centres alone.
template <Axis kAxis>
uint32_t x_pattern(const Cube& cube, Symmetry /*view*/) {
  return slots_with_colour(cube[kXCentres], static_cast<Face>(kAxis));
}

// Which of the R, F, L and B faces' centres of one kind have R's or F's colour.
inline uint32_t side_centres(const Cube& cube, Kind kind) {
  const uint32_t slots = slots_with_colour(cube[kind], kR) | slots_with_colour(cube[kind], kF);
  return (slots >> (4 * kR) & 0xFF) | (slots >> (4 * kL)) << 8;
}

template <Kind kKind>
uint32_t low_pieces(const Cube& cube, Symmetry /*view*/) {
  return slots_where(cube[kKind], [](uint8_t piece) { return piece % 2 == 1; });
}

}  // namespace shortcube
