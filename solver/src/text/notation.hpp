// The search's moves as cubers write them, and back.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cube/symmetry.hpp"
#include "text/algorithms.hpp"
#include "text/stickers.hpp"

namespace shortcube {

inline Stickers after(const Stickers& stickers, std::string_view moves) {
  return after(stickers, read_turns(moves, size_of(stickers)));
}

// The search holds the fixed centres still, but a hand that turns M moves four of them: `Rw Lw'`
// is `M'` on a cube that is then held differently. `held` takes the search's frame to the hand's,
// and is carried from one call to the next, so no rotation is ever written.
std::string written(const Moves& moves, Symmetry& held);

// The other way: the search's moves for these turns of a puzzle with fixed centres. They are not
// shortened.
Moves searched(const std::vector<Turn>& turns, const Puzzle& puzzle);

// Of moves that are separated by single spaces.
std::string written_inverse(std::string_view moves);
void append_moves(std::string& moves, std::string_view more);

// The 24 ways to hold a cube, each in the fewest of x, y and z.
const std::vector<std::string>& rotations();

}  // namespace shortcube
