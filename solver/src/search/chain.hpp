// A method with its tables loaded, and one pass through it.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "search/beam.hpp"
#include "search/plan.hpp"
#include "search/solution.hpp"

namespace shortcube {

// What a stage did. The finisher comes last; its lengths are the answer's.
struct StageReport {
  int shortest = 0;
  double effective_length = 0;
  size_t pool_size = 0;
  Work work;
  double seconds = 0;
  size_t bytes = 0;  // the most that the beam and both pools took
};

struct Pass {
  Limits limits;           // with both a width and a deadline, the deadline only abandons the pass
  bool remembers = false;  // see StageBudget

  // For measuring and fitting.
  size_t stages = SIZE_MAX;  // to run, the finisher included
  std::function<void(const StageReport&)> on_stage{};
  OnLevel on_level{};
};

class Chain {
 public:
  // The store must outlive the chain.
  Chain(const Method& method, TableStore& store);

  const Puzzle& puzzle() const { return puzzle_; }
  const std::vector<StageTables>& stages() const { return stages_; }

  // May find nothing: a beam can come back empty.
  void run(const Cube7& cube, const Pass& pass, const OnSolution& on_solution) const;
  // For a cube that needs no stage. It finds something even if the deadline passes.
  void finish_alone(const Cube7& cube, const Limits& limits, const OnSolution& on_solution) const;
  // For cubes that were reduced in one step, and not by the stages.
  void finish_pool(const Pool& pool, Goal goal, const Limits& limits,
                   const OnSolution& on_solution) const;

 private:
  // Empty if a beam is.
  Pool reduced(const Cube7& cube, const Pass& pass) const;
  StageReport finish(const Pool& pool, std::span<const Goal> goals, const Limits& limits,
                     const Deadline& give_up, const OnSolution& on_solution) const;

  const Puzzle& puzzle_;
  Planner planner_;
  std::vector<StageTables> stages_;
  std::vector<Goal> goals_;  // the stages'
  FinisherRecipe recipe_;
  std::unique_ptr<const Finisher> finisher_;
};

}  // namespace shortcube
