// A 6x6 or 7x7 has a smaller cube inside it, a 4x4 or a 5x5, whose inner layers are the third ones.
//
// Once all centres are on their axes, that cube's own stages reduce it, and meanwhile *join* the
// obliques to each other, and on a 7x7 to the t-centres between them. What is left is a 5x5, whose
// last stages finish the reduction.
#pragma once

#include <string>
#include <string_view>

#include "reduction/keys.hpp"
#include "reduction/stage_list.hpp"

namespace shortcube {

// Those of a 5x5's moves that a large cube has too. They part no two pieces of its inner cube.
constexpr MoveSet shallow(MoveSet moves) { return moves & kMovesOfFive & ~kCoreTurns; }
constexpr MoveSet kShallowHalves = shallow(kHalfTurns);

constexpr Goal kInnerAxis{"inner-axis", "two opposite colours' inner centres on one axis"};
constexpr Goal kInnerOriented{"inner-oriented", "inner wings oriented"};
constexpr Goal kInnerGathered{"inner-gathered", "four edges' inner wings in one slice"};
constexpr Goal kReducedToFive{"5x5", "reduced to a 5x5: inner wings paired, obliques joined"};

// Which of an axis's centres of these kinds have one of its colours, whichever. They are joined
// when all kinds have the same pattern. A symmetry may take the axis to another, so one table
// serves for both.
template <Axis kAxis, Kind... kJoined>
uint32_t join_key(const Cube7& cube, Symmetry view) {
  const Axis axis = axis_of(view(static_cast<Face>(kAxis)));
  const auto colour = static_cast<Face>(cube[kLeftObliques][size_t{4} * axis]);
  uint32_t key = axis;
  for (const Kind kind : {kJoined...}) {
    const uint32_t slots = slots_with_colour(cube[kind], colour) >> (4 * axis);
    key = key << 8 | (slots & 0x0F) | (slots >> 8 & 0xF0);
  }
  return key;
}

// The one of a smaller cube's stages that has this goal.
Stage with_goal(const std::vector<Stage>& stages, std::string_view goal);

// The same stage for the inner cube, with these moves as well. Readings of the whole cube may be
// added to it.
Stage on_inner_cube(Stage stage, std::string name, Goal goal, MoveSet more_moves);

// The stages, and after them the 5x5's last three.
std::vector<Stage> followed_by_five(std::vector<Stage> stages);

}  // namespace shortcube
