// Kociemba's two-phase search, over a whole pool of reduced cubes at once.
//
// It raises a bound on the moves spent up to the end of phase 1, reduction included, and tries
// every phase-1 solution of every cube at that bound. Each has the same chance that phase 2 beats
// the best total so far, and that chance falls as the bound rises.
#pragma once

#include "search/finisher.hpp"
#include "two_phase/tables.hpp"

namespace shortcube {

class TwoPhase : public Finisher {
 public:
  explicit TwoPhase(TableStore& store) : phase1_(store), phase2_(store) {}

  Outcome finish(const Pool& pool, const FinishBudget& budget,
                 const OnFinish& on_finish) const override;

 private:
  Phase1 phase1_;
  Phase2 phase2_;
};

}  // namespace shortcube
