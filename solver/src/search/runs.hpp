// Which moves may come next, so that each run on one axis is tried in one shortest form only.
//
// The state is the run so far: its axis and its twist. Each twist may be reached by just one move,
// from a twist whose shortest word is one move shorter: R Rw is allowed, say, and Rw R is not.
// Twists that none of the stage's moves may reach are its *roots*: the empty run, and runs that
// only an earlier stage can make. A cube of the pool starts only if it ends in a root. So a run can
// go on across the seam between two stages, still without being repeated or wasting a move.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "cube/puzzle.hpp"
#include "cube/symmetry.hpp"
#include "tables/numbering.hpp"

namespace shortcube {

struct Run {
  static constexpr int kAxisBits = 2;
  static constexpr int kBits = kAxisBits + std::countr_zero(unsigned{kTwists});

  uint16_t index = 0;

  static Run of(int axis, Twist twist) {
    return {static_cast<uint16_t>(twist << kAxisBits | axis)};
  }
  Run then(Move move) const {
    const Twist so_far = index % (1 << kAxisBits) == move.axis() ? index >> kAxisBits : 0;
    return of(move.axis(), add_twists(so_far, move.twist()));
  }
};

// The run that the moves end in, as seen in `frame`.
Run last_run(std::span<const Move> moves, Symmetry frame);

class RunRules {
 public:
  RunRules(const Puzzle& puzzle, const Space& space, MoveSet metric);

  Branches branches_after(Run run) const { return branches_after_[run.index]; }
  // If not, the stage reaches the same cube from a shorter start.
  bool can_start_from(Run run) const { return is_root_[run.index]; }

 private:
  std::vector<Branches> branches_after_;
  std::vector<bool> is_root_;
};

}  // namespace shortcube
