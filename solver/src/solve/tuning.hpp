// The constants that trade time for moves. `shortcube bench --tune` tries other values of those in
// Tuning, on seeded cubes.
#pragma once

#include <array>

#include "search/stage.hpp"
#include "solve/models.hpp"

namespace shortcube {

constexpr int kStages = 5;

constexpr size_t kNarrowWidth = 500;  // of the pass that opens every solve

using Models = std::array<DistanceModel, kStages>;

struct Tuning {
  // clang-format off
  std::array<StageTuning, kStages> stages{{
  // damping     penalty    recall      full        total      parent ns
  //       shortlist   gain       width       taper       pool       cube ns
      {0.6,  0,    0.5,  0.6, 0.85, 1.4,  5.0, 0.8,  12.0, 1.0,  530,    0},
      {0.6,  0,    0.5,  0.6, 0.9,  0.75, 8.0, 1.0,  12.0, 2.2,  210,  400},
      {0.6,  0.03, 0.5,  0.6, 0.85, 0.75, 5.0, 1.0,  11.0, 1.0,  350, 1200},
      {0.66, 0,    0.5,  0.6, 0.85, 0.75, 6.0, 1.0,  11.0, 1.2,  350,  700},
      {0.75, 0,    0.6,  0.8, 0.88, 0.95, 8.0, 0.88, 21.0, 0.3,  490,  600},
  }};
  // clang-format on

  float finish_nodes = 70;  // in the 3x3 stage, for each unit of width
  float finish_nanoseconds = 75;

  Models models = kFittedModels;
};

}  // namespace shortcube
