// Kociemba's two-phase search, over a whole pool of reduced cubes at once.
//
// It raises a bound on the moves spent up to the end of phase 1, reduction included, and tries
// every phase-1 solution of every cube at that bound. Each has the same chance that phase 2 beats
// the best total so far, and that chance falls as the bound rises, so cheap extra ways to reach a
// low bound pay: each cube is held three ways, inverted, and given "pre-moves", which end up
// after phase 2 in the answer.
#pragma once

#include <cstdint>
#include <functional>

#include "search/clock.hpp"
#include "search/pool.hpp"
#include "two_phase/tables.hpp"

namespace shortcube {

struct TwoPhaseBudget {
  uint64_t nodes;  // these two end the search once it has found something...
  double deadline = kNever;
  double give_up = kNever;  // ...and this one in any case
};

class TwoPhase {
 public:
  // Hears of each shorter total: the cube of the pool, and the moves that finish it.
  using OnFinish = std::function<void(const Partial&, const Moves&)>;

  struct Outcome {
    uint64_t nodes;
    bool exhausted;  // the pool is one cube, and its last finish is a shortest one
  };

  explicit TwoPhase(TableStore& store) : phase1_(store), phase2_(store) {}

  Outcome solve(const Pool& pool, const TwoPhaseBudget& budget, const OnFinish& on_finish) const;

 private:
  Phase1 phase1_;
  Phase2 phase2_;
};

}  // namespace shortcube
