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

  // What the tuning expects this work to take.
  double seconds_for(size_t stage, const Work& work) const;

  struct Share {
    double width;    // that this stage and all after it can afford
    double seconds;  // for this one
  };
  // Of the seconds left, for a stage that has this many cubes to start.
  Share share_for(size_t stage, size_t cubes, double seconds) const;

  // What one stage may take, beside the pool that it starts from.
  struct Room {
    double level_size;
    size_t pool_size;
    size_t bytes;  // in all
  };
  // As wide as asked, or as the bytes allow. Spare bytes let its levels grow up to `headroom`
  // times wider.
  Room room_for(size_t stage, double width, double headroom, size_t bytes) const;

 private:
  double beam_seconds_per_width(size_t stage) const;

  std::vector<StageTuning> stages_;
  std::vector<double> choosiness_;  // by stage
  double finish_seconds_per_width_;
};

size_t arena_bytes(double level_size);

constexpr size_t kLeastMemoryToSearch = 50'000'000;

// What is left for the search, if the table files count in full.
constexpr size_t memory_beside(size_t table_bytes, size_t bytes_in_all) {
  constexpr size_t kProgramsAndSamples = 60'000'000;
  const size_t taken = table_bytes + kProgramsAndSamples;
  return taken + kLeastMemoryToSearch < bytes_in_all ? bytes_in_all - taken : kLeastMemoryToSearch;
}

}  // namespace shortcube
