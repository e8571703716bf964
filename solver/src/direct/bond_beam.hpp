// A beam search over the whole cube that keeps the positions with the most bonds. It undoes light
// scrambles, which the stages would take apart.
#pragma once

#include <optional>

#include "direct/bonds.hpp"
#include "platform/clock.hpp"

namespace shortcube {

struct BondBeamLimits {
  size_t width;
  int levels = 32;  // no longer scramble of a 5x5 has been seen undone
  Deadline deadline{};
};

struct BondBeamResult {
  std::optional<Moves> moves;  // outer and wide turns
  int levels;
  int best_score;
};

class BondBeam {
 public:
  // The goal is as for Bonds.
  BondBeam(const Puzzle& puzzle, const Cube7& cube, const Cube7& goal)
      : cube_(cube), goal_(goal), bonds_(puzzle, goal), gains_(bonds_) {}

  const BondModel& model() const { return bonds_.model(); }

  size_t bytes_per_width() const { return model().puzzle.is_large() ? 1500 : 900; }

  // Also gives up once the best score has stopped rising.
  BondBeamResult run(const BondBeamLimits& limits);

 private:
  Cube7 cube_;
  Cube7 goal_;
  Bonds bonds_;
  BondGains gains_;
};

}  // namespace shortcube
