// Which positions are one run and at most five moves from solved: the far half of a
// meet-in-the-middle search.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "direct/puzzle.hpp"
#include "direct/run_hash.hpp"
#include "tables/store.hpp"

namespace shortcube {

class NearSolved {
 public:
  static constexpr int kRadius = 5;

  // `words` is the size of the largest filter.
  NearSolved(TableStore& store, const std::string& name, Puzzle puzzle, size_t words);

  const Puzzle& puzzle() const { return puzzle_; }

  // For each axis but the last one turned: whatever run comes next on it, at least this many moves
  // remain. A bound is at most `radius` + 1, where `radius` is 0..kRadius.
  std::array<int, kAxes> bounds_after_runs(const Cube& cube, int last_axis, int radius) const;

 private:
  struct Probe {
    size_t word;
    uint64_t bits;
  };

  Probe probe_for(uint64_t hash, int distance) const;
  bool may_hold(uint64_t hash, int distance) const;
  std::vector<uint64_t> make_filters() const;

  Puzzle puzzle_;
  RunHash hash_;
  std::array<size_t, kRadius + 2> filter_starts_{};
  std::span<const uint64_t> filters_;  // one for each distance, end to end
};

}  // namespace shortcube
