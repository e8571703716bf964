#include "search/plan.hpp"

#include <algorithm>
#include <cmath>

#include "search/level.hpp"
#include "search/pace.hpp"

namespace shortcube {
namespace {

constexpr double kArrivalNanoseconds = 60;

// All of a stage's levels together.
double full_levels_in(const StageTuning& tuning) {
  constexpr int kLevelsToFill = 4;
  constexpr double kUsualNodes = 2e6;
  double levels = 0;
  for (int level = kLevelsToFill; level < tuning.total_levels; ++level) {
    levels += size_at(tuning, level, kUsualNodes) / kUsualNodes;
  }
  return levels;
}

}  // namespace

Planner::Planner(const Method& method)
    : finish_seconds_per_width_(method.finisher.nodes_per_width * method.finisher.node_nanoseconds *
                                1e-9) {
  for (const Stage& stage : method.stages) {
    stages_.push_back(stage.tuning);
    choosiness_.push_back(stage.choosiness());
  }
}

double Planner::beam_seconds_per_width(size_t stage) const {
  const StageTuning& tuning = stages_[stage];
  return full_levels_in(tuning) * tuning.level_share * tuning.parent_nanoseconds * 1e-9;
}

double Planner::seconds_for(size_t stage, const Work& work) const {
  const StageTuning& tuning = stages_[stage];
  return (static_cast<double>(work.kept) * tuning.parent_nanoseconds +
          static_cast<double>(work.arrivals) * kArrivalNanoseconds +
          static_cast<double>(work.cubes) * tuning.cube_nanoseconds) *
         1e-9;
}

Planner::Share Planner::share_for(size_t stage, size_t cubes, double seconds) const {
  constexpr double kUsualFill = 0.6;  // of a pool: it ends with a whole level, if it can
  double seconds_each = beam_seconds_per_width(stage) + finish_seconds_per_width_;
  for (size_t later = stage + 1; later < stages_.size(); ++later) {
    const double cubes_each = kUsualFill * stages_[later - 1].pool_share;
    seconds_each +=
        beam_seconds_per_width(later) +
        cubes_each * (choosiness_[later] * kArrivalNanoseconds + stages_[later].cube_nanoseconds) *
            1e-9;
  }
  const double to_start = std::min(seconds_for(stage, {.cubes = cubes}), seconds / 4);
  const double width = (seconds - to_start) / seconds_each;
  return {width, to_start + width * beam_seconds_per_width(stage)};
}

Planner::Room Planner::room_for(size_t stage, double width, double headroom, size_t bytes) const {
  constexpr size_t kSmallestPool = 256;
  constexpr size_t kLargestPool = UINT32_MAX / kSymmetries;  // see Link
  const StageTuning& tuning = stages_[stage];
  width = std::min(width, static_cast<double>(bytes) + Pace::kNarrowest);  // time may be endless
  const auto room = [&] {
    const double nodes =
        std::max(width * headroom * tuning.level_share, double{tuning.least_level});
    const size_t cubes =
        std::clamp(static_cast<size_t>(width * tuning.pool_share), kSmallestPool, kLargestPool);
    const auto links = static_cast<size_t>(nodes * full_levels_in(tuning));
    return Room{nodes, cubes, arena_bytes(nodes) + links * sizeof(Link) + Pool::bytes_for(cubes)};
  };
  while (headroom > 1 && room().bytes > bytes) headroom = std::max(headroom * 0.99, 1.0);
  while (width > Pace::kNarrowest && room().bytes > bytes) width *= 0.99;
  return room();
}

size_t arena_bytes(double level_size) {
  // While a level is made, what is left of the last one is still held.
  constexpr double kLevelsHeld = 1.4;
  constexpr double kPartFilledPages = 2.0 * Level::kMostBuckets * kPageNodes;
  return static_cast<size_t>(level_size * kLevelsHeld + kPartFilledPages) * sizeof(Node);
}

}  // namespace shortcube
