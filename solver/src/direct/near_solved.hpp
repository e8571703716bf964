// Which positions are one run and a few moves from solved, however held: the far half of a
// meet-in-the-middle search.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "cube/symmetry.hpp"
#include "direct/run_hash.hpp"
#include "direct/run_words.hpp"
#include "tables/store.hpp"

namespace shortcube {

class NearSolved {
 public:
  static constexpr int kRadius = 5;  // with fixed centres; 24 ways to be solved cost one move

  // `words` is the size of the largest filter.
  NearSolved(TableStore& store, const std::string& name, Puzzle puzzle, size_t words);

  // The same puzzle around another goal, with a radius two moves less, made on the spot in a tenth
  // of a second.
  NearSolved(const NearSolved& of_solved, const Cube& goal);
  NearSolved(const NearSolved&) = delete;
  NearSolved& operator=(const NearSolved&) = delete;

  int radius() const { return radius_; }
  const Puzzle& puzzle() const { return puzzle_; }

  // For each axis but the last one turned: whatever run comes next on it, at least this many moves
  // remain. A bound is at most `radius` + 1, where `radius` is 0..radius().
  std::array<int, kAxes> bounds_after_runs(const Cube& cube, int last_axis, int radius) const;

  // One bit for each of these runs on the axis that may be the first of `moves_left` to the goal.
  std::bitset<kTwistsOfFive> hopeful_runs(const Cube& cube, Axis axis,
                                          std::span<const RunWord> runs, int moves_left) const;

 private:
  struct Probe {
    size_t word;
    uint64_t bits;
  };

  Probe probe_for(uint64_t hash, int distance) const;
  bool may_hold(Probe probe) const { return (filters_[probe.word] & probe.bits) == probe.bits; }
  // Without its centres a cube can look solved and not be. Then every position near it looks near
  // the goal, by the way back, and only a second key that tells runs apart prunes anything.
  bool tells_runs_apart() const { return puzzle_.has(kWings) && !puzzle_.has(kXCentres); }
  void lay_out(size_t words);
  std::vector<uint64_t> filters_around(const Cube& goal,
                                       const std::vector<Symmetry>& symmetries) const;

  Puzzle puzzle_;
  RunHash hash_;
  int radius_;
  std::vector<uint64_t> made_on_the_spot_;
  std::array<size_t, kRadius + 2> filter_starts_{};
  std::span<const uint64_t> filters_;  // one for each distance, end to end
};

}  // namespace shortcube
