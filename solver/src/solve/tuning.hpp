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
      {0.6,  12, 0,    0.5,  0.6, 0.85, 1.0,  5.0, 0.75, 11.5, 0.7,  500,    0},
      {0.6,   9, 0,    0.5,  0.6, 0.9,  0.5,  8.0, 1.0,  11.5, 0.4,  200,  500},
      {0.6,  10, 0.01, 0.5,  0.6, 0.85, 0.4,  5.0, 1.0,  11.0, 0.7,  400, 8000},
      {0.66, 16, 0,    0.5,  0.6, 0.85, 1.0,  6.0, 0.75, 15.0, 0.5,  450,  800},
      {0.66, 16, 0,    0.5,  0.6, 0.85, 1.0,  7.0, 0.7,  17.0, 0.3,  400,  500},
  }};
  // clang-format on

  float finish_nodes = 16;  // in the 3x3 stage, for each unit of width
  float finish_nanoseconds = 200;
};

}  // namespace shortcube
