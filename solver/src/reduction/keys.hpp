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

// After orientation an edge's three pieces belong to three strands that moves keep apart.
enum class Strand { kHigh, kLow, kMiddle };

// The edge, 0..11, whose piece this strand has at a position.
inline int edge_at(const Cube& cube, Strand strand, int position) {
  return cube[strand == Strand::kMiddle ? kHalves : kWings]
             [2 * position + (strand == Strand::kLow ? 1 : 0)] /
         2;
}

// For each edge, the position of its piece in this strand.
inline std::array<uint8_t, kEdges> positions_in(const Cube& cube, Strand strand) {
  std::array<uint8_t, kEdges> positions{};
  for (int position = 0; position < kEdges; ++position) {
    positions[edge_at(cube, strand, position)] = position;
  }
  return positions;
}

// A mirror swaps high and low wings, so one table serves for both.
inline Strand wings_in(Symmetry view) {
  return view.is_mirror_image() ? Strand::kLow : Strand::kHigh;
}

}  // namespace shortcube
