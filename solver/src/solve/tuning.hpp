// Every constant that was tuned on seeded cubes. `shortcube bench --tune` tries other values.
#pragma once

#include <array>

#include "search/stage.hpp"

namespace shortcube {

constexpr int kStages = 5;

struct Tuning {
  // clang-format off
  std::array<StageTuning, kStages> stages{{
  // damping     shortlist    gain        width       taper      pool
  //       walk        penalty     recall       full       total        ns
      {0.6,  11, 0,    0.3,  1.0, 0.9,  1.0,  7.0,  0.4, 11.0, 0.1,  200},
      {0.6,   9, 0,    0.3,  1.0, 0.9,  1.0,  5.0,  0.4, 10.0, 0.1,  200},
      {0.6,  10, 0.03, 0.3,  1.0, 0.9,  1.0,  5.0,  0.4, 10.0, 0.1,  200},
      {0.6,  14, 0,    0.3,  1.0, 0.9,  1.0,  8.0,  0.4, 14.0, 0.1,  200},
      {0.6,  16, 0,    0.3,  1.0, 0.9,  1.0, 10.0,  0.4, 16.0, 0.02, 200},
  }};
  // clang-format on

  float finish_nodes = 4;  // in the 3x3 stage, for each unit of width
  float finish_nanoseconds = 200;
};

}  // namespace shortcube
