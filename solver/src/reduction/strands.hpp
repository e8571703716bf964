// Ways to read the edges once they are oriented. An edge's pieces then belong to *strands* that the
// remaining moves keep apart.
#pragma once

#include <cstdint>

#include "cube/symmetry.hpp"

namespace shortcube {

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
#pragma GCC unroll 12
  for (int position = 0; position < kEdges; ++position) {
    positions[edge_at(cube, strand, position)] = position;
  }
  return positions;
}

// A mirror swaps high and low wings, so one table serves for both.
inline Strand wings_in(Symmetry view) {
  return view.is_mirror_image() ? Strand::kLow : Strand::kHigh;
}

// For each piece of one strand at these positions, where its partner in the other strand is.
template <int kFirst, int kCount>
uint32_t pairing_of(const Cube& cube, Strand from, Strand to) {
  const auto partners = positions_in(cube, to);
  uint32_t key = 0;
#pragma GCC unroll 8
  for (int position = kFirst; position < kFirst + kCount; ++position) {
    key = key * kCount + partners[edge_at(cube, from, position)] - kFirst;
  }
  return key;
}

constexpr auto kLayerPairing = pairing_of<0, kFirstSliceEdge>;
constexpr auto kSlicePairing = pairing_of<kFirstSliceEdge, 4>;

inline uint32_t layer_wings(const Cube& cube, Symmetry /*view*/) {
  return kLayerPairing(cube, Strand::kHigh, Strand::kLow);
}

// Where one strand has the E slice's four edges.
inline uint32_t places_in(const Cube& cube, Strand strand) {
  uint32_t places = 0;
  for (int position = 0; position < kEdges; ++position) {
    places |= uint32_t{edge_at(cube, strand, position) >= kFirstSliceEdge} << position;
  }
  return places;
}

}  // namespace shortcube
