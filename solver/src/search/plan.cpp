#include "search/plan.hpp"

#include <algorithm>

#include "search/level.hpp"
#include "search/pace.hpp"

namespace shortcube {

Planner::Planner(const Method& method)
    : finish_seconds_per_width_(method.finisher.nodes_per_width * method.finisher.node_nanoseconds *
                                1e-9) {
  for (const Stage& stage : method.stages) stages_.push_back(stage.tuning);
}

double Planner::seconds_per_width(size_t stage) const {
  if (stage == stages_.size()) return finish_seconds_per_width_;
  const StageTuning& tuning = stages_[stage];
  constexpr int kLevelsToFill = 4;
  constexpr double kUsualNodes = 2e6;
  double levels = 0;
  for (int level = kLevelsToFill; level < tuning.total_levels; ++level) {
    levels += size_at(tuning, level, kUsualNodes) / kUsualNodes;
  }
  const double cubes = stage == 0 ? 0 : stages_[stage - 1].pool_share;
  return (levels * tuning.level_share * tuning.parent_nanoseconds +
          cubes * tuning.cube_nanoseconds) *
         1e-9;
}

double Planner::seconds_for(size_t stage, const Work& work) const {
  const StageTuning& tuning = stages_[stage];
  return (static_cast<double>(work.parents) * tuning.parent_nanoseconds +
          static_cast<double>(work.cubes) * tuning.cube_nanoseconds) *
         1e-9;
}

double Planner::width_in_time(size_t stage, double seconds) const {
  double seconds_each = 0;
  for (; stage <= stages_.size(); ++stage) seconds_each += seconds_per_width(stage);
  return seconds / seconds_each;
}

double Planner::width_in_memory(size_t bytes, double headroom) const {
  auto width = static_cast<double>(bytes);
  while (width > Pace::kNarrowest && arena_bytes(width * headroom) + pool_bytes(width) > bytes)
    width *= 0.99;
  return width;
}

double Planner::level_size(size_t stage, double width) const {
  return std::max(width * stages_[stage].level_share, 1.0);
}

double Planner::largest_level(double width) const {
  double nodes = 0;
  for (size_t stage = 0; stage < stages_.size(); ++stage)
    nodes = std::max(nodes, level_size(stage, width));
  return nodes;
}

size_t Planner::pool_size(size_t stage, double width) const {
  constexpr size_t kSmallest = 256;
  return std::max(kSmallest, static_cast<size_t>(width * stages_[stage].pool_share));
}

size_t Planner::pool_bytes(double width) const {
  size_t most = 0;
  size_t length = 0;
  size_t before = 0;
  for (size_t stage = 0; stage < stages_.size(); ++stage) {
    length += static_cast<size_t>(stages_[stage].total_levels) + 1;
    const size_t own = Pool::bytes_for(pool_size(stage, width), length);
    most = std::max(most, before + own + Pool::bytes_until_closed(pool_size(stage, width)));
    before = own;
  }
  return most;
}

size_t Planner::arena_bytes(double width) const {
  // While a level is made, what is left of the last one is still held.
  constexpr double kLevelsHeld = 1.4;
  constexpr double kPartFilledPages = 2.0 * Level::kMostBuckets * kPageNodes;
  return static_cast<size_t>(largest_level(width) * kLevelsHeld + kPartFilledPages) * sizeof(Node);
}

}  // namespace shortcube
