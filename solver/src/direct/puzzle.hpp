// The part of the cube that a short search looks at, and the runs of moves that change it.
#pragma once

#include <array>
#include <vector>

#include "cube/cube.hpp"

namespace shortcube {

struct Puzzle {
  std::vector<Kind> kinds;
  Twist layers;  // the bits of a twist that move those pieces
  // Without its centres a cube can look solved and not be. Then every position near it looks near
  // the goal, by the way back, and only a filter that tells runs apart prunes anything.
  bool tell_runs_apart = false;

  static Puzzle five() { return {{kWings, kHalves, kXCentres, kTCentres, kCorners}, 0xFF}; }
  static Puzzle five_without_centres() { return {{kWings, kHalves, kCorners}, 0xFF, true}; }
  static Puzzle three() { return {{kHalves, kCorners}, 0xC3}; }

  // For each axis, one shortest word for each thing that its moves can do, short words first.
  struct Run {
    Moves moves;
    Twist twist;
  };
  using Runs = std::array<std::vector<Run>, kAxes>;
  Runs runs(MoveSet metric) const;
};

// In place of the axis of the last run, when there has been none.
constexpr int kNoAxis = kAxes;

}  // namespace shortcube
