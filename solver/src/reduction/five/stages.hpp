// The five stages that reduce a 5x5 to a 3x3. Each keeps what the earlier ones achieved by
// giving up some of their moves.
//
// The chain is that of Charles Tsai's 4x4 method, as xyzzy and Chen Shuang carried it to the 5x5,
// here widened with inner-layer moves, and with all the pairing left to the last stage.
#pragma once

#include <vector>

#include "search/stage.hpp"

namespace shortcube::five {

constexpr MoveSet kStage1Moves = kAllMoves;
constexpr MoveSet kStage2Moves = kHalfTurns | kOuterTurns | moves_on(kRL);
constexpr MoveSet kStage3Moves = kHalfTurns | kOuterTurns;
constexpr MoveSet kStage4Moves = kHalfTurns | (kOuterTurns & moves_on(kFB));
constexpr MoveSet kStage5Moves = kHalfTurns | (kOuterTurns & moves_on(kUD));

// In order, with their fitted weights.
std::vector<Stage> stages();

// Each axis in turn in the place of any one.
inline std::vector<Symmetry> axis_choices() {
  return {Symmetry{}, Symmetry::cycle_axes(), Symmetry::cycle_axes().inverse()};
}

}  // namespace shortcube::five
