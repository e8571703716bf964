// What the lists of stages in four/ and five/ have in common.
//
// Each stage keeps what the earlier ones achieved by giving up some of their moves. The chain is
// that of Charles Tsai's 4x4 method, as xyzzy and Chen Shuang carried it to the 5x5, here widened
// with inner-layer moves, and with all the pairing left to the last stage.
#pragma once

#include <span>
#include <vector>

#include "search/stage.hpp"

// Declares the function that a stage's file defines, and calls it.
#define STAGE(name)      \
  [] {                   \
    extern Stage name(); \
    return name();       \
  }()

namespace shortcube {

// The moves of a 5x5 that keep...
constexpr MoveSet kKeepingOneAxis = kMovesOfFive & (kHalfTurns | kOuterTurns | moves_on(kRL));
constexpr MoveSet kKeepingAllAxes = kMovesOfFive & (kHalfTurns | kOuterTurns);
constexpr MoveSet kKeepingOrientation = kKeepingAllAxes & (kHalfTurns | ~moves_on(kRL));
// ...the pieces of the S slice in it, or those of the E slice.
constexpr MoveSet kKeepingS = kKeepingOrientation & (kHalfTurns | moves_on(kFB));
constexpr MoveSet kKeepingE = kKeepingOrientation & (kHalfTurns | moves_on(kUD));

// Each axis in turn in the place of any one.
inline std::vector<Symmetry> axis_choices() {
  return {Symmetry{}, Symmetry::cycle_axes(), Symmetry::cycle_axes().inverse()};
}

inline std::vector<Stage> with_weights(std::span<const Weights> all, std::vector<Stage> stages) {
  for (Stage& stage : stages) stage.weights = Weights::among(all, stage.space.name);
  return stages;
}

}  // namespace shortcube
