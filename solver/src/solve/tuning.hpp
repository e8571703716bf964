// The constants that trade time for moves. `shortcube bench --tune` tries other values of those in
// Tuning, on seeded cubes.
#pragma once

#include <array>

#include "search/stage.hpp"
#include "solve/models.hpp"

namespace shortcube {

constexpr int kStages = 5;

constexpr size_t kNarrowWidth = 500;        // of the pass that banks an answer
constexpr int kMostPasses = 5;              // each three times as wide, while beams come back empty
constexpr double kShortSearchShare = 0.85;  // of the time; used only by nearly solved cubes
constexpr uint64_t kShortNodesPerWidth = 2000;

using Models = std::array<DistanceModel, kStages>;

struct Tuning {
  // clang-format off
  std::array<StageTuning, kStages> stages{{
  // damping     penalty    recall      full        total      parent ns
  //       shortlist   gain       width       taper       pool       cube ns
      {0.6,  0,    0.5,  0.6, 0.85, 0.8,  5.0, 0.8,  12.0, 0.8,  550,    0},
      {0.6,  0,    0.5,  0.6, 0.9,  1.0,  8.0, 1.0,  12.0, 1.5,  170,  400},
      {0.6,  0.01, 0.5,  0.6, 0.85, 0.45, 5.0, 1.0,  11.0, 0.7,  380, 6500},
      {0.66, 0,    0.5,  0.6, 0.85, 0.6,  6.0, 1.0,  11.0, 1.0,  450,  700},
      {0.75, 0,    0.6,  0.8, 0.88, 0.9,  8.0, 0.88, 21.0, 0.3,  680,  600},
  }};
  // clang-format on

  float finish_nodes = 40;  // in the 3x3 stage, for each unit of width
  float finish_nanoseconds = 200;

  Models models = kFittedModels;
};

}  // namespace shortcube
