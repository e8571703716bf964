// One pass through the five reduction stages and the 3x3, and how it shares time and memory.
#pragma once

#include <functional>
#include <vector>

#include "search/beam.hpp"
#include "solve/solution.hpp"
#include "solve/tuning.hpp"
#include "two_phase/search.hpp"

namespace shortcube {

// What a stage did, for benchmarks. The 3x3 comes last; its lengths are the answer's.
struct StageReport {
  int shortest = 0;
  double effective_length = 0;
  size_t pool_size = 0;
  Work work;
  double seconds = 0;
  size_t bytes = 0;  // the most that the beam and both pools have taken so far
};

struct Pass {
  Limits limits;  // with both a width and a deadline, the deadline only abandons the pass
  int stages = kStages + 1;
  std::function<void(const StageReport&)> on_stage{};
  OnNode on_node{};
  bool remembers = false;  // see StageBudget
};

class Chain {
 public:
  explicit Chain(TableStore& store, const Tuning& tuning = {});

  // May find nothing: a beam can come back empty.
  void run(const Cube& cube, const Pass& pass, const OnSolution& on_solution) const;

  TwoPhaseBudget finish_budget(const Limits& limits) const;
  const TwoPhase& two_phase() const { return two_phase_; }
  const StageTables& stage(int index) const { return stages_[index]; }

 private:
  double seconds_per_width(int stage) const;
  double affordable_width(int first_stage, double deadline) const;
  size_t pool_size(int stage, double width) const;
  double widest_within(size_t bytes, double headroom) const;
  size_t arena_bytes(double width) const;
  void finish(const Pool& pool, const Pass& pass, const OnSolution& on_solution) const;

  Tuning tuning_;
  std::vector<StageTables> stages_;
  TwoPhase two_phase_;
};

// What the benchmark's 2 GB leave for the search, if the table files count in full.
constexpr size_t memory_beside(size_t table_bytes) {
  constexpr size_t kInAll = 1'900'000'000;
  constexpr size_t kProgramsAndSamples = 60'000'000;
  return kInAll - kProgramsAndSamples - table_bytes;
}

}  // namespace shortcube
