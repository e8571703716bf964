#include "solve/chain.hpp"

#include <algorithm>

#include "reduction/stages.hpp"

namespace shortcube {
namespace {

constexpr size_t kSmallestPool = 256;
// While a level is made, what is left of the last one is still held.
constexpr double kNodesPerWidth = 1.4;
// Beams may grow this much wider than planned, on a machine faster than the constants say.
constexpr double kHeadroom = 2;

std::vector<StageTables> tables_of_stages(TableStore& store, const Tuning& tuning) {
  std::vector<StageTables> tables;
  for (Stage& stage : reduction_stages()) {
    const size_t index = tables.size();
    tables.emplace_back(std::move(stage), tuning.stages[index], tuning.models[index], store);
  }
  return tables;
}

}  // namespace

Chain::Chain(TableStore& store, const Tuning& tuning)
    : tuning_(tuning), stages_(tables_of_stages(store, tuning)), two_phase_(store) {}

double Chain::seconds_per_width(int stage) const {
  if (stage == kStages) return tuning_.finish_nodes * tuning_.finish_nanoseconds * 1e-9;
  const StageTuning& tuning = tuning_.stages[stage];
  constexpr int kLevelsToFill = 4;
  double levels = 0;
  for (int level = kLevelsToFill; level < tuning.total_levels; ++level) {
    levels += width_share(tuning, level);
  }
  const double cubes = stage == 0 ? 0 : tuning_.stages[stage - 1].pool_share;
  return (levels * tuning.width * tuning.parent_nanoseconds + cubes * tuning.cube_nanoseconds) *
         1e-9;
}

double Chain::affordable_width(int first_stage, double deadline) const {
  double seconds = 0;
  for (int stage = first_stage; stage <= kStages; ++stage) seconds += seconds_per_width(stage);
  return std::max(deadline - now(), 0.0) / seconds;
}

size_t Chain::pool_size(int stage, double width) const {
  return std::max(kSmallestPool, static_cast<size_t>(width * tuning_.stages[stage].pool_share));
}

size_t Chain::arena_bytes(double width) const {
  const float widest = std::ranges::max(tuning_.stages, {}, &StageTuning::width).width;
  const double part_filled_pages = 2.0 * Level::kMostBuckets * kPageNodes;
  return static_cast<size_t>(width * widest * kNodesPerWidth + part_filled_pages) * sizeof(Node);
}

double Chain::widest_within(size_t bytes, double headroom) const {
  const auto bytes_at = [&](double width) {
    size_t pools = 0;
    for (int stage = 1; stage < kStages; ++stage) {
      pools = std::max(pools, pool_size(stage - 1, width) + pool_size(stage, width));
    }
    return arena_bytes(width * headroom) + Pool::bytes_for(pools);
  };
  auto width = static_cast<double>(bytes);
  while (width > Pace::kNarrowest && bytes_at(width) > bytes) width *= 0.99;
  return width;
}

void Chain::run(const Cube& cube, const Pass& pass, const OnSolution& on_solution) const {
  const Limits& limits = pass.limits;
  const bool timed = limits.width == 0;
  const double headroom = timed ? kHeadroom : 1;
  const double width_in_memory = widest_within(limits.memory, headroom);
  const double width_in_time = timed ? affordable_width(0, limits.deadline) : limits.width;
  const double widest_beam = std::min(width_in_memory, width_in_time) * headroom;
  Pool pool = Pool::of(cube);
  {
    Arena arena(arena_bytes(widest_beam));
    for (int stage = 0; stage < std::min(kStages, pass.stages); ++stage) {
      const double started = now();
      const double width = timed ? affordable_width(stage, limits.deadline) : widest_beam;
      const StageBudget budget{
          .width = std::max(widest_beam * tuning_.stages[stage].width, 1.0),
          .pool_size = pool_size(stage, std::min({width, widest_beam, width_in_memory})),
          .deadline = timed ? started + width * seconds_per_width(stage) : kNever,
          .give_up = limits.deadline,
          .remembers = pass.remembers};
      Work work;
      Pool next = run_stage(stages_[stage], pool, limits.metric, budget, arena, work, pass.on_node);
      if (next.all().empty()) return;
      const size_t bytes =
          arena.bytes_touched() + Pool::bytes_for(pool.all().size() + next.all().size());
      pool = std::move(next);
      if (!pass.on_stage) continue;
      pass.on_stage({pool.all().front().length, pool.effective_length(), pool.all().size(), work,
                     now() - started, bytes});
    }
  }
  if (pass.stages > kStages) finish(pool, pass, on_solution);
}

TwoPhaseBudget Chain::finish_budget(const Limits& limits) const {
  const auto nodes = static_cast<uint64_t>(tuning_.finish_nodes * static_cast<float>(limits.width));
  return {limits.width == 0 ? UINT64_MAX : nodes, limits.deadline, limits.deadline};
}

void Chain::finish(const Pool& pool, const Pass& pass, const OnSolution& on_solution) const {
  const Limits& limits = pass.limits;
  const double started = now();
  const TwoPhaseBudget budget = finish_budget(limits);
  size_t shortest = SIZE_MAX;
  const auto outcome =
      two_phase_.solve(pool, budget, [&](const Partial& partial, const Moves& end) {
        Solution solution;
        const Move* from = partial.all_moves.data();
        for (int stage = 0; stage < kStages; ++stage) {
          const Move* to = partial.all_moves.data() + partial.stage_ends[stage];
          solution.steps.push_back({stages_[stage].stage.goal, Moves(from, to)});
          from = to;
        }
        solution.steps.push_back({"solved as a 3x3", end});
        solution.shorten(limits.metric);
        shortest = std::min(shortest, solution.moves().size());
        on_solution(solution);
      });
  if (!pass.on_stage || shortest == SIZE_MAX) return;
  pass.on_stage({static_cast<int>(shortest), static_cast<double>(shortest), 1,
                 Work{outcome.nodes, outcome.nodes, 0}, now() - started,
                 Pool::bytes_for(pool.all().size())});
}

}  // namespace shortcube
