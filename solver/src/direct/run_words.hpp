// The steps of a short search: each is a whole run of moves on one axis.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "cube/puzzle.hpp"

namespace shortcube {

struct RunWord {
  Moves moves;
  Twist effect;
};
using RunWords = std::array<std::vector<RunWord>, kAxes>;

// For each axis, one shortest word for each thing that its moves can do, short words first.
inline RunWords run_words(const Puzzle& puzzle, MoveSet metric) {
  RunWords runs;
  for (const Axis axis : {kUD, kRL, kFB}) {
    const std::vector<Moves>& words = puzzle.words_by_effect(metric, axis);
    for (int effect = 0; effect < puzzle.twist_count(); ++effect) {
      if (!words[effect].empty()) runs[axis].push_back({words[effect], static_cast<Twist>(effect)});
    }
    std::ranges::stable_sort(runs[axis], {}, [](const RunWord& run) { return run.moves.size(); });
  }
  return runs;
}

// In place of the axis of the last run, when there has been none.
constexpr int kNoAxis = kAxes;

}  // namespace shortcube
