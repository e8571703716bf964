// The shapes whose bonds are counted (see bonds.hpp).
//
// The 5x5's were chosen greedily, each for adding most to the fit, from all pairs of pieces and all
// groups of up to five that lie close together. The larger ones tell a block that a scramble left
// whole from neighbours that met by chance.
#pragma once

#include <vector>

#include "cube/geometry.hpp"

namespace shortcube {

// The middles of the pieces, in one of the shape's places.
using BondShape = std::vector<Point>;

// Most lie in one corner of the U face:    (fixed)    t         middle
//                                          other t    x         wing
//                                             .    other wing   corner
namespace pieces {

constexpr Point kCore{0, 0, 0};
constexpr Point kT{2, 1, 0};
constexpr Point kMiddle{2, 2, 0};
constexpr Point kOtherT{2, 0, 1};
constexpr Point kX{2, 1, 1};
constexpr Point kWing{2, 2, 1};
constexpr Point kOtherWing{2, 1, 2};
constexpr Point kCorner{2, 2, 2};
constexpr Point kTwinWing{2, 2, -1};
constexpr Point kTwinX{2, 1, -1};
}  // namespace pieces

inline std::vector<BondShape> shapes_of_5x5() {
  using namespace pieces;
  return {
      // Neighbours.
      {kCorner, kWing},
      {kWing, kMiddle},
      {kWing, kX},
      {kMiddle, kT},
      {kX, kT},
      {kT, kCore},
      // Squares, and their threes.
      {kMiddle, kWing, kT, kX},
      {kMiddle, kWing, kX},
      {kWing, kT, kX},
      {kMiddle, kWing, kT},
      {kMiddle, kT, kX},
      {kCorner, kWing, kOtherWing, kX},
      {kCorner, kWing, kX},
      {kCorner, kWing, kOtherWing},
      {kWing, kOtherWing, kX},
      {kCore, kT, kOtherT, kX},
      {kCore, kT, kX},
      {kCore, kT, kOtherT},
      {kT, kOtherT, kX},
      // Along an edge.
      {kCorner, kMiddle},
      {kCorner, kWing, kMiddle},
      {kWing, kTwinWing},
      {kWing, kMiddle, kTwinWing},
      // Centres that are apart: on one face, and on opposite faces.
      {kOtherT, kTwinX},
      {kT, {-2, 1, 0}},
      {kT, {-2, -1, 0}},
      {kT, {-2, 0, 1}},
      {kX, {-2, 1, 1}},
      {kX, {-2, -1, 1}},
  };
}

inline std::vector<BondShape> shapes_of_4x4() {
  using namespace pieces;
  return {
      // Neighbours.
      {kCorner, kWing},
      {kWing, kX},
      {kWing, kTwinWing},
      {kX, kTwinX},
      // Squares, and their threes and diagonals.
      {kCorner, kWing, kOtherWing, kX},
      {kCorner, kWing, kX},
      {kCorner, kWing, kOtherWing},
      {kWing, kOtherWing, kX},
      {kCorner, kX},
      {kWing, kOtherWing},
      {kWing, kTwinWing, kX, kTwinX},
      {kWing, kTwinWing, kX},
      {kWing, kX, kTwinX},
      {kX, kTwinX, {2, -1, 1}, {2, -1, -1}},
      {kX, kTwinX, {2, -1, 1}},
      {kX, {2, -1, -1}},
      // Along an edge, and across a face.
      {kCorner, kTwinWing},
      {kCorner, kWing, kTwinWing},
      {kCorner, {2, 2, -2}},
      {kWing, {2, -2, 1}},
      // Centres on opposite faces.
      {kX, {-2, 1, 1}},
      {kX, {-2, -1, 1}},
      {kX, {-2, -1, -1}},
  };
}

}  // namespace shortcube
