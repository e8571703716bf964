// The shapes whose bonds are counted (see bonds.hpp).
//
// The 5x5's were chosen greedily, each for adding most to the fit, from all pairs of pieces and all
// groups of up to five that lie close together. The larger ones tell a block that a scramble left
// whole from neighbours that met by chance.
#pragma once

#include <set>
#include <vector>

#include "cube/puzzle.hpp"

namespace shortcube {

// The middles of the pieces, in one of the shape's places.
using BondShape = std::vector<Point>;

// All of its places, each with its pieces in order.
inline std::set<BondShape> images_of(const BondShape& shape) {
  std::set<BondShape> images;
  for (int index = 0; index < kSymmetries; ++index) {
    BondShape image(shape.size());
    std::ranges::transform(shape, image.begin(), Symmetry::at(index));
    std::ranges::sort(image);
    images.insert(image);
  }
  return images;
}

// Most lie in one corner of the U face:    (fixed)    t         middle
//                                          other t    x         wing
//                                             .    other wing   corner
namespace pieces {

constexpr Point kCore{0, 0, 0};
constexpr Point kT{3, 2, 0};
constexpr Point kMiddle{3, 3, 0};
constexpr Point kOtherT{3, 0, 2};
constexpr Point kX{3, 2, 2};
constexpr Point kWing{3, 3, 2};
constexpr Point kOtherWing{3, 2, 3};
constexpr Point kCorner{3, 3, 3};
constexpr Point kTwinWing{3, 3, -2};
constexpr Point kTwinX{3, 2, -2};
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
      {kT, {-3, 2, 0}},
      {kT, {-3, -2, 0}},
      {kT, {-3, 0, 2}},
      {kX, {-3, 2, 2}},
      {kX, {-3, -2, 2}},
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
      {kX, kTwinX, {3, -2, 2}, {3, -2, -2}},
      {kX, kTwinX, {3, -2, 2}},
      {kX, {3, -2, -2}},
      // Along an edge, and across a face.
      {kCorner, kTwinWing},
      {kCorner, kWing, kTwinWing},
      {kCorner, {3, 3, -3}},
      {kWing, {3, -3, 2}},
      // Centres on opposite faces.
      {kX, {-3, 2, 2}},
      {kX, {-3, -2, 2}},
      {kX, {-3, -2, -2}},
  };
}

// Those of a larger cube are all the pairs, threes and squares of neighbours on a face.
inline std::vector<BondShape> shapes_of_neighbours(const Puzzle& puzzle) {
  std::vector<int> layers;
  for (int layer = -kOuterLayer; layer <= kOuterLayer; ++layer) {
    if (puzzle.has_layer(layer)) layers.push_back(layer);
  }
  std::set<BondShape> shapes;
  for (size_t row = 1; row < layers.size(); ++row) {
    for (size_t column = 1; column < layers.size(); ++column) {
      BondShape square;
      for (const auto& [up, left] : {std::pair(0, 0), {0, 1}, {1, 1}, {1, 0}}) {
        const Point piece{kOuterLayer, layers[row - up], layers[column - left]};
        square.push_back(piece[1] == 0 && piece[2] == 0 ? pieces::kCore : piece);
      }
      for (const int count : {2, 3, 4}) {
        shapes.insert(*images_of({square.begin(), square.begin() + count}).begin());
      }
    }
  }
  return {shapes.begin(), shapes.end()};
}

}  // namespace shortcube
