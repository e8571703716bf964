// Every constant that was tuned on seeded cubes. `shortcube bench --tune` tries other values.
#pragma once

#include <array>

#include "search/stage.hpp"

namespace shortcube {

constexpr int kStages = 5;

struct Tuning {
  // clang-format off
  std::array<StageTuning, kStages> stages{{
  // damping   shortlist     gain       width     taper        pool     cube ns
  //      walk       penalty     recall      full       total      parent ns
      {0.6,  12, 0,    0.5,  0.6, 0.85, 0.8,  5.0, 0.8,  11.5, 0.8,  480,    0},
      {0.6,   9, 0,    0.5,  0.6, 0.9,  1.2,  8.0, 1.0,  11.5, 1.1,  170,  400},
      {0.6,  10, 0.01, 0.5,  0.6, 0.85, 0.45, 5.0, 1.0,  11.0, 0.7,  400, 6000},
      {0.66, 16, 0,    0.5,  0.6, 0.85, 1.2,  6.0, 0.75, 15.0, 0.5,  600,  900},
      {0.66, 16, 0,    0.5,  0.6, 0.85, 1.0,  7.0, 0.7,  17.0, 0.3,  600,  700},
  }};
  // clang-format on

  float finish_nodes = 36;  // in the 3x3 stage, for each unit of width
  float finish_nanoseconds = 200;
};

}  // namespace shortcube
