// All that matters of a reduced cube: its wings, which stand for whole edges, and its corners.
#pragma once

#include <bit>

#include "cube/cube.hpp"
#include "platform/random.hpp"

namespace shortcube {

inline uint64_t hash_of(const Slots& one, const Slots& other) {
  const auto a = std::bit_cast<std::array<uint64_t, 4>>(one);
  const auto b = std::bit_cast<std::array<uint64_t, 4>>(other);
  uint64_t hash = 0;
  for (size_t word = 0; word < 3; ++word) hash = hash * 3 + mixed(a[word] + mixed(b[word]));
  return mixed(hash);
}

// Either a cube's, or what some moves do to any cube's.
struct Pieces {
  Slots wings = Slots::identity();
  Slots corners = Slots::identity();

  static Pieces of(const Shuffle& all) { return {all[kWings], all[kCorners]}; }
  Pieces then(const Pieces& effect) const {
    return {picked(wings, effect.wings), picked(corners, effect.corners)};
  }
  uint64_t hash() const { return hash_of(wings, corners); }
};

// Counts the corners and edges that lie side by side as they do when solved: of 24 such *pairs*, a
// cube with only its last layer left has 16 or more, and a scrambled one has about one.
class PairCounter {
 public:
  PairCounter() : wing_beside_(Slots::identity()) {
    for (int slot = 0; slot < kSlots; ++slot) {
      Point wing = slot_points(kCorners)[slot];
      for (int& step : wing) step = step > 0 ? kOuterLayer : -kOuterLayer;
      wing[slot % kAxes] = wing[slot % kAxes] / kOuterLayer * kSecondLayer;
      wing_beside_[slot] = slot_at(kWings, wing);
    }
  }

  // Each does half the work of counting, so that many cubes can meet many effects.
  Pieces of_cube(const Pieces& cube) const {
    return {cube.wings, picked(wing_beside_, cube.corners)};
  }
  Pieces of_effect(const Pieces& effect) const {
    return {picked(effect.wings, wing_beside_), effect.corners};
  }
  static int count(const Pieces& of_cube, const Pieces& of_effect) {
    const Pieces after = of_cube.then(of_effect);
    return count_alike(after.wings, after.corners);
  }

 private:
  Slots wing_beside_;  // for each corner's sticker, a different one of the corner's three wings
};

}  // namespace shortcube
