// Which moves may follow which, so that a depth-first search tries each run on one axis only once.
#pragma once

#include <array>
#include <vector>

#include "cube/move.hpp"

namespace shortcube {

class MoveOrder {
 public:
  // The moves that end a sequence on one axis. The default is the empty sequence.
  struct Run {
    Axis axis = kUD;
    Twist twist = 0;
  };

  // `metric` treats the three axes alike. Twists that agree in the bits of `layers` count as one.
  MoveOrder(MoveSet metric, Twist layers) : layers_(layers) {
    const Moves moves = moves_in(metric & moves_on(kUD));
    std::array<bool, kTwists> seen{true};
    std::vector<Twist> queue{0};
    for (size_t next = 0; next < queue.size(); ++next) {
      const Twist from = queue[next];
      for (const Move move : moves) {
        const Twist to = after({kUD, from}, move).twist;
        if (seen[to]) continue;
        seen[to] = true;
        extensions_[from] |= MoveSet{1} << move.index;
        queue.push_back(to);
      }
    }
  }

  MoveSet allowed_after(Run run) const {
    MoveSet allowed = 0;
    for (const Axis axis : {kUD, kRL, kFB}) {
      allowed |= extensions_[axis == run.axis ? run.twist : 0] << axis * kMovesPerAxis;
    }
    return allowed;
  }

  Run after(Run run, Move move) const {
    const Twist twist = add_twists(move.axis() == run.axis ? run.twist : 0, move.twist());
    return {move.axis(), static_cast<Twist>(twist & layers_)};
  }

 private:
  Twist layers_;
  std::array<MoveSet, kTwists> extensions_{};  // a breadth-first tree over the twists of U-D
};

}  // namespace shortcube
