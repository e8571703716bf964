// A quick guess at whether a cube has a short way through a stage, before any choice is tried.
//
// A few moves from the goal, an edge's three pieces are often still together, or a turn apart, and
// the centres have one of a few patterns. Random walks from the goal show how much likelier than
// chance each place of an edge is, and each pattern. Their product is the cube's *promise*. The
// best tenth of a pool by that measure has more than half of its short solutions.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "search/stage.hpp"

namespace shortcube {

class Promise {
 public:
  static constexpr size_t kMostFrames = 3;
  using ByFrame = float __attribute__((vector_size(16)));  // zero past the last

  // The stage must have omens.
  Promise(const Stage& stage, TableStore& store);

  // Of a cube with its centres on their axes, in each of the stage's frames. The mean is about 1.
  ByFrame of(const Cube& cube) const;
  // Of any cube.
  ByFrame of_edges(const Cube& cube) const {
    return needs_all_edges_ ? of_all_edges(cube) : of_any_four_edges(cube);
  }

 private:
  static constexpr size_t kEdgePlaces = size_t{kEdges} * kSlots * kSlots;
  static constexpr size_t kPatternsOfKind = 70;  // four of eight
  static constexpr size_t kPatterns = kPatternsOfKind * kPatternsOfKind;

  struct Odds {
    std::array<ByFrame, kEdgePlaces> of_edge{};
    std::array<std::array<float, kPatterns>, kMostFrames> of_centres{};
  };

  // Places in the odds: of the edge whose middle is at each position, and of each axis's centres.
  template <class OnPlace>
  static void for_each_edge(const Cube& cube, OnPlace on_place);
  static std::array<uint32_t, kAxes> patterns_of(const Cube& cube);

  ByFrame of_all_edges(const Cube& cube) const;
  ByFrame of_any_four_edges(const Cube& cube) const;
  std::vector<Odds> learnt_odds(const Stage& stage) const;

  bool needs_all_edges_;
  std::array<Axis, kMostFrames> axes_{};  // that each frame takes to the omens' own
  const Odds* odds_ = nullptr;
};

}  // namespace shortcube
