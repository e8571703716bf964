// Shares out time and memory among a method's stages. It is arithmetic on their tuning alone, and
// reads no clock.
//
// The *width* of a solve is one number that all else scales with: each stage's levels, its pool,
// and the finisher's nodes.
#pragma once

#include <cstddef>
#include <vector>

#include "search/method.hpp"
#include "search/work.hpp"

namespace shortcube {

class Planner {
 public:
  explicit Planner(const Method& method);

  // The finisher counts as the stage after the last.
  double seconds_per_width(size_t stage) const;
  // What the tuning expects this work to take.
  double seconds_for(size_t stage, const Work& work) const;
  // For this stage and all after it.
  double width_in_time(size_t stage, double seconds) const;
  // With the largest level grown `headroom` times wider than planned.
  double width_in_memory(size_t bytes, double headroom) const;

  double level_size(size_t stage, double width) const;
  double largest_level(double width) const;  // of any stage
  size_t pool_size(size_t stage, double width) const;
  size_t arena_bytes(double width) const;
  size_t pool_bytes(double width) const;  // a stage holds the last one's pool and its own

 private:
  std::vector<StageTuning> stages_;
  double finish_seconds_per_width_;
};

// What is left for the search, if the table files count in full.
constexpr size_t memory_beside(size_t table_bytes, size_t bytes_in_all) {
  constexpr size_t kProgramsAndSamples = 60'000'000;
  constexpr size_t kLeast = 50'000'000;
  const size_t taken = table_bytes + kProgramsAndSamples;
  return taken + kLeast < bytes_in_all ? bytes_in_all - taken : kLeast;
}

}  // namespace shortcube
