// Where things are. Every permutation in the solver is derived from these positions.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace shortcube {

// An axis is named by its two faces. The first is its positive end.
enum Axis : uint8_t { kUD, kRL, kFB };
enum Face : uint8_t { kU, kR, kF, kD, kL, kB };
constexpr int kLayers = 7;
constexpr int kAxes = 3;
constexpr int kFaces = 6;

constexpr Axis axis_of(Face face) { return static_cast<Axis>(face % kAxes); }

struct Direction {
  Axis axis;
  int sign;
};

constexpr Direction towards(Face face) { return {axis_of(face), face < kAxes ? 1 : -1}; }

// The faces that each face's rows and columns count towards, as the net is drawn.
constexpr std::array<Face, kFaces> kBelow{kF, kD, kD, kB, kD, kD};
constexpr std::array<Face, kFaces> kToTheRight{kR, kB, kR, kR, kF, kL};

// Steps from the core of a 7x7 towards U, R and F. A smaller cube lacks its inner layers.
using Point = std::array<int, kAxes>;
constexpr int kThirdLayer = 1;
constexpr int kSecondLayer = 2;
constexpr int kOuterLayer = 3;
constexpr int kSticker = 4;

// A quarter turn, clockwise as seen from the positive end of the axis.
constexpr Point turned(Point point, Axis axis) {
  const int next = (axis + 1) % kAxes;
  const int last = (axis + 2) % kAxes;
  const int was_next = point[next];
  point[next] = -point[last];
  point[last] = was_next;
  return point;
}

// The face that a sticker's point lies on.
Face face_at(const Point& sticker);

// Each kind of piece has 24 slots. A 5x5 has the kinds in small letters, and a 7x7 has them all.
//
//     c w W m W w c     c    corner sticker: slot / 3 is the corner, slot % 3 the sticker's axis
//     w x L t R x w     w W  wing: slot / 2 is the edge; even slots are "high" and odd ones "low"
//     W R X T X L W     m    middle edge, cut in two: each half has the slot of the wing beside it
//     m t T . T t m     x X  x-centre: slot / 4 is the face
//     W L X T X R W     t T  t-centre: likewise
//     w x R t L x w     L R  oblique: each has the slot of the t beside it. A mirror swaps the two
//     c w W m W w c
//
// Edges and corners 0-3 are in the U layer and 4-7 in the D layer; edges 8-11 are in the E slice.
// Only quarter turns of R, L or an inner layer carry a wing between high and low slots.
enum Kind : uint8_t {
  kWings,
  kHalves,
  kXCentres,
  kTCentres,
  kCorners,
  kInnerWings,
  kInnerXCentres,
  kInnerTCentres,
  kLeftObliques,
  kRightObliques
};
constexpr int kKindsOfFive = 5;
constexpr int kKinds = 10;
constexpr int kSlots = 24;
constexpr int kEdges = 12;
constexpr int kFirstSliceEdge = 8;
constexpr int kCornerPieces = 8;
constexpr std::array<int, kKinds> kSlotsPerPiece{1, 2, 1, 1, 3, 1, 1, 1, 1, 1};

constexpr bool is_wing(Kind kind) { return kind == kWings || kind == kInnerWings; }
constexpr bool is_centre(Kind kind) { return !is_wing(kind) && kSlotsPerPiece[kind] == 1; }
constexpr Kind mirrored(Kind kind) {
  return kind == kLeftObliques ? kRightObliques : kind == kRightObliques ? kLeftObliques : kind;
}

// Centres and corners are placed at their sticker, wings and halves at the wing's own middle.
const std::array<Point, kSlots>& slot_points(Kind kind);
int slot_at(Kind kind, const Point& point);  // kSlots if it has none there

// The layer, -3..3, that a slot turns with.
int layer_of(Kind kind, int slot, Axis axis);

}  // namespace shortcube
