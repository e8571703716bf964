// Ways to read the edges once they are oriented. An edge's pieces then belong to *strands* that the
// remaining moves keep apart.
#pragma once

#include <cstdint>

#include "search/stage.hpp"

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

// Where their wings are, and which go together: the last stage can pair only one in six of the ways
// in which high and low wings can share the slice.
inline uint32_t slice_wings(const Cube& cube, Symmetry /*view*/) {
  const auto partners = positions_in(cube, Strand::kLow);
  uint32_t key = 0;
  for (int position = 0; position < kEdges; ++position) {
    const int edge = edge_at(cube, Strand::kHigh, position);
    if (edge >= kFirstSliceEdge) key = key << 4 | partners[edge];
  }
  return key << kEdges | places_in(cube, Strand::kHigh);
}

// A start for each four edges that have no piece in the S slice, renamed as the E slice's. Colours
// play no part in the keys, so the same tables serve for any four.
inline void choose_four_edges(const Cube& cube, Starts& starts) {
  static const auto& wing_points = slot_points(kWings);
  uint32_t free = (1U << kEdges) - 1;
  for (int slot = 0; slot < kSlots; ++slot) {
    if (std::abs(wing_points[slot][kFB]) != 1) continue;
    free &= ~(1U << (cube[kWings][slot] / 2) | 1U << (cube[kHalves][slot] / 2));
  }
  if (__builtin_popcount(free) < 4) return;
  for (uint32_t edges = free; edges != 0; edges = (edges - 1) & free) {
    if (__builtin_popcount(edges) != 4) continue;
    Slots names = Slots::identity();
    int next_chosen = 2 * kFirstSliceEdge;
    int next_other = 0;
    for (int piece = 0; piece < kSlots; ++piece) {
      names[piece] = (edges >> (piece / 2) & 1) != 0 ? next_chosen++ : next_other++;
    }
    Cube renamed = cube;
    for (const Kind kind : {kWings, kHalves}) renamed[kind] = picked(names, cube[kind]);
    starts.add(renamed);
  }
}

}  // namespace shortcube
