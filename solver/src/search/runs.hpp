// Which moves may come next, so that each run on one axis is tried in one shortest form only.
//
// The state is the run so far: its axis and its twist. Each twist may be reached by just one move,
// from a twist whose shortest word is one move shorter: R Rw is allowed, say, and Rw R is not.
// Twists that none of the stage's moves may reach are its *roots*: the empty run, and runs that
// only an earlier stage can make. A cube of the pool starts only if it ends in a root. So a run can
// go on across the seam between two stages, still without being repeated or wasting a move.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "cube/puzzle.hpp"
#include "cube/symmetry.hpp"
#include "tables/numbering.hpp"

namespace shortcube {

struct Run {
  static constexpr int kCount = kAxes * kTwists;

  uint16_t index = 0;  // axis * kTwists + twist

  Run then(Move move) const {
    const Twist so_far = index / kTwists == move.axis() ? index % kTwists : 0;
    return {static_cast<uint16_t>(move.axis() * kTwists + add_twists(so_far, move.twist()))};
  }
};

// The run that the moves end in, as seen in `frame`.
Run last_run(std::span<const Move> moves, Symmetry frame);

class RunRules {
 public:
  RunRules(const Puzzle& puzzle, const Space& space, MoveSet metric);

  // One bit for each branch.
  uint64_t branches_after(Run run) const { return branches_after_[run.index]; }
  // If not, the stage reaches the same cube from a shorter start.
  bool can_start_from(Run run) const { return is_root_[run.index]; }

 private:
  std::array<uint64_t, Run::kCount> branches_after_{};
  std::array<bool, Run::kCount> is_root_{};
};

}  // namespace shortcube
