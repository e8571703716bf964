// A beam search over the whole cube that keeps the positions with the most bonds. It undoes light
// scrambles, which the stages would take apart.
#pragma once

#include <optional>

#include "direct/bonds.hpp"
#include "platform/clock.hpp"

namespace shortcube {

struct BondBeamLimits {
  size_t width;
  int levels = 32;  // no longer scramble has been seen undone
  Deadline deadline{};
};

struct BondBeamResult {
  std::optional<Moves> moves;  // outer and wide turns
  int levels;
  int best_score;
};

class BondBeam {
 public:
  static constexpr size_t kBytesPerWidth = 900;

  // The goal is as for Bonds.
  BondBeam(const Puzzle& puzzle, const Cube& cube, const Cube& goal)
      : cube_(cube), goal_(goal), bonds_(puzzle, goal), gains_(bonds_) {}

  const BondModel& model() const { return bonds_.model(); }

  // Also gives up once the best score has stopped rising.
  BondBeamResult run(const BondBeamLimits& limits);

 private:
  Cube cube_;
  Cube goal_;
  Bonds bonds_;
  BondGains gains_;
};

}  // namespace shortcube
