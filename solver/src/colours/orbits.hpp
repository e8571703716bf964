// Which stickers make a piece, and which places a piece can reach, on a cube of any size.
//
// Turns take a piece to just those places that turning the whole cube would. So the 24 rotations,
// applied to one piece, give every way in which any piece of its kind can lie.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

#include "cube/geometry.hpp"

namespace shortcube::colours {

constexpr int kRotations = 24;

// The places of one kind of piece: the corners, the middle edges, or a set of wings or centres.
struct Orbit {
  using Way = std::array<int, 3>;  // stickers, in an order that no turn changes

  int stickers;  // of each piece
  int twists;    // ways for a piece to lie in one slot: 3 for a corner, 2 for a middle edge, or 1
  std::vector<Way> ways;  // by slot * twists + twist

  int slots() const { return kRotations / twists; }
  std::vector<int> all_stickers() const;
};

struct Layout {
  explicit Layout(int size);

  int face_of(int sticker) const { return sticker / area; }
  int centre_of(int face) const { return face * area + area / 2; }
  bool has_fixed_centres() const { return size % 2 == 1; }

  int size;
  int area;                   // stickers on a face
  std::vector<Orbit> orbits;  // the corners first; without the fixed centres
  // For each way to hold the cube, where each sticker goes. The first leaves them alone.
  std::vector<std::vector<int>> rotations;
};

inline int size_with(size_t stickers) {
  return static_cast<int>(std::lround(std::sqrt(static_cast<double>(stickers) / kFaces)));
}

}  // namespace shortcube::colours
