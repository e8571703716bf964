// The part of the cube that a short search looks at, and the runs of moves that change it.
#pragma once

#include <array>
#include <vector>

#include "cube/cube.hpp"

namespace shortcube {

struct Puzzle {
  std::vector<Kind> kinds;
  Twist layers;  // the bits of a twist that move those pieces

  static Puzzle five() { return {{kWings, kHalves, kXCentres, kTCentres, kCorners}, 0xFF}; }
  static Puzzle three() { return {{kHalves, kCorners}, 0xC3}; }

  bool is_solved(const Cube& cube) const;

  // For each axis, one shortest word for each thing that its moves can do, short words first.
  using Runs = std::array<std::vector<Moves>, kAxes>;
  Runs runs(MoveSet metric) const;
};

// In place of the axis of the last run, when there has been none.
constexpr int kNoAxis = kAxes;

}  // namespace shortcube
