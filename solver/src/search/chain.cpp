#include "search/chain.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "search/best.hpp"

namespace shortcube {
namespace {

// A stage's levels may grow this much wider than planned, if it turns out to have the time.
constexpr double kHeadroom = 1.5;
constexpr size_t kBytesPerThread = 4'000'000;  // its stack, and its tasks' results

}  // namespace

Chain::Chain(const Method& method, TableStore& store)
    : puzzle_(method.puzzle), planner_(method), recipe_(method.finisher) {
  std::set<std::string> names;  // they name tables and weights
  for (const Stage& stage : method.stages) {
    const std::string& name = stage.space.name;
    if (!names.insert(name).second) throw std::logic_error("two stages are named " + name);
    stages_.emplace_back(stage, store);
    goals_.push_back(stage.goal);
  }
  finisher_ = recipe_.load(store);
}

void Chain::run(const Cube7& cube, const Pass& pass, const OnSolution& on_solution) const {
  const Pool pool = reduced(cube, pass);
  if (pool.size() == 0 || pass.stages <= stages_.size()) return;
  const StageReport report = finish(pool, goals_, pass.limits, pass.limits.deadline, on_solution);
  if (pass.on_stage && report.pool_size > 0) pass.on_stage(report);
}

void Chain::finish_alone(const Cube7& cube, const Limits& limits,
                         const OnSolution& on_solution) const {
  finish(Pool::of(puzzle_, cube), {}, limits, kNever, on_solution);
}

void Chain::finish_pool(const Pool& pool, Goal goal, const Limits& limits,
                        const OnSolution& on_solution) const {
  finish(pool, {&goal, 1}, limits, limits.deadline, on_solution);
}

Pool Chain::reduced(const Cube7& cube, const Pass& pass) const {
  const Limits& limits = pass.limits;
  const bool timed = limits.width == 0;
  Team& team = pass.remembers ? Team::alone() : *limits.team;
  const double cores = team.cores();
  Slowness slowness;
  const double headroom = timed ? kHeadroom : 1;
  // At a fixed width, the threads must not change the plan.
  const size_t for_threads = timed ? (team.size() - 1) * kBytesPerThread : 0;
  const size_t memory = limits.memory - std::min(for_threads, limits.memory / 2);

  Pool pool = Pool::of(puzzle_, cube);
  for (size_t stage = 0; stage < std::min(stages_.size(), pass.stages); ++stage) {
    const double started = now();
    const double speed = cores / slowness.factor();
    const Planner::Share share =
        timed ? planner_.share_for(stage, pool.size(), limits.deadline.seconds_left() * speed)
              : Planner::Share{static_cast<double>(limits.width), kNever};
    // A cap on the address space counts what is only reserved.
    const size_t spare = memory - std::min(pool.bytes_reserved(), memory);
    const Planner::Room room = planner_.room_for(stage, share.width, headroom, spare);
    const StageBudget budget{.level_size = room.level_size,
                             .pool_size = room.pool_size,
                             .aim = started + share.seconds / speed,
                             .give_up = limits.deadline,
                             .metric = limits.metric,
                             .remembers = pass.remembers,
                             .team = &team,
                             .slowness = slowness.factor()};
    Work work;
    const size_t bytes_before = pool.bytes();
    Arena arena(arena_bytes(room.level_size));
    const StageTables* next = stage + 1 < stages_.size() ? &stages_[stage + 1] : nullptr;
    pool = run_stage(stages_[stage], next, pool, budget, arena, work, pass.on_level);
    if (pool.size() == 0) break;
    const size_t bytes =
        arena.bytes_touched() + work.kept * sizeof(Link) + bytes_before + pool.bytes();
    const double seconds = now() - started;
    if (timed) slowness.record(planner_.seconds_for(stage, work) / cores, seconds);
    if (!pass.on_stage) continue;
    pass.on_stage({pool.shortest(), pool.effective_length(), pool.size(), work, seconds, bytes});
  }
  return pool;
}

StageReport Chain::finish(const Pool& pool, std::span<const Goal> goals, const Limits& limits,
                          const Deadline& give_up, const OnSolution& on_solution) const {
  const double started = now();
  const float nodes = recipe_.nodes_per_width * static_cast<float>(limits.width);
  FinishBudget budget{limits.width == 0 ? UINT64_MAX : static_cast<uint64_t>(nodes),
                      limits.deadline, give_up, limits.team};
  Best best(on_solution, limits.answers);
  if (limits.answers > 1) budget.total_to_beat = [&best] { return best.length_to_beat(); };
  const auto outcome =
      finisher_->finish(pool, budget, [&](const Partial& partial, const Moves& end) {
        Solution solution;
        for (int stage = 0; stage < partial.stages; ++stage) {
          const std::span<const Move> moves = partial.moves_of_stage(stage);
          solution.steps.push_back({goals[stage], Moves(moves.begin(), moves.end())});
        }
        solution.steps.push_back({recipe_.goal, end});
        solution.shorten(puzzle_, limits.metric);
        best.offer(solution);
      });
  if (!best.has_any()) return {};
  // With stages, the finisher has tried only some of the puzzle's moves.
  if (outcome.exhausted && stages_.empty()) on_solution({best.result().steps, true});
  return {static_cast<int>(best.length()),
          static_cast<double>(best.length()),
          1,
          Work{outcome.nodes, outcome.nodes},
          now() - started,
          pool.bytes()};
}

}  // namespace shortcube
