// Where a 3x3's pieces are, without their orientations: all that is left to know once phase 1 is
// solved. One shuffle moves edges and corners together.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "cube/cube3.hpp"
#include "cube/symmetry.hpp"

namespace shortcube {

struct Order {
  static constexpr int kFirstCorner = 16;

  Slots pieces;  // the edges from byte 0, and the corners from kFirstCorner

  static Order of(const Cube3& cube) {
    Order order{Slots::identity()};
    for (size_t edge = 0; edge < kEdges; ++edge) order.pieces[edge] = cube.halves[2 * edge] / 2;
    for (size_t corner = 0; corner < kCornerPieces; ++corner) {
      order.pieces[kFirstCorner + corner] = kFirstCorner + cube.corners[3 * corner] / 3;
    }
    return order;
  }
  Order then(const Order& other) const { return {picked(pieces, other.pieces)}; }

  // Tells apart the cubes of phase 2, but for the order within the E slice.
  static uint64_t key_of(uint64_t layer_edges, uint64_t corners) {
    return layer_edges + (corners << 4);
  }
  uint64_t key() const {
    const auto words = std::bit_cast<std::array<uint64_t, 4>>(pieces);
    return key_of(words[0], words[kFirstCorner / 8]);
  }
  // For the filters. One of them is a stored table, so a change here needs a new version of it.
  static uint64_t hash_of(uint64_t key) { return (key ^ key >> 29) * 0x9E3779B97F4A7C15; }
};

// A symmetry, as it acts on orders.
class OrderSymmetry {
 public:
  explicit OrderSymmetry(Symmetry symmetry = {})
      : labels_(Order::of(Cube3::of(symmetry.recoloured(Cube::solved())))),
        sources_{inverted(labels_.pieces)} {}

  Order operator()(const Order& order) const { return labels_.then(order).then(sources_); }

  // The first is `order` with its pieces where the symmetry takes them, but not renamed. Whatever
  // is then done to that, the second brings the pieces back.
  Order carried(const Order& order) const { return order.then(sources_); }
  const Order& way_back() const { return labels_; }

 private:
  Order labels_;
  Order sources_;
};

}  // namespace shortcube
