// Which positions are within five moves of solved: the far half of a meet-in-the-middle search.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cube/cube.hpp"
#include "direct/symmetric_hash.hpp"
#include "tables/store.hpp"

namespace shortcube {

// The part of the cube that a search looks at.
struct Puzzle {
  const char* name;
  std::vector<Kind> kinds;
  Twist layers;     // the bits of a twist that move those pieces
  int filter_bits;  // the largest filter has 2^filter_bits words
};

class NearSolved {
 public:
  static constexpr int kRadius = 5;

  NearSolved(TableStore& store, Puzzle puzzle);

  const Puzzle& puzzle() const { return puzzle_; }

  // Those of `moves` that may leave the cube at most `distance` (0..kRadius) from solved.
  // None that do are left out; a few that do not get in.
  MoveSet moves_to_within(int distance, const Cube& cube, MoveSet moves) const;

 private:
  struct Probe {
    size_t word;
    uint64_t bits;
  };

  Probe probe_for(uint64_t hash, int distance) const;
  std::vector<uint64_t> make_filters() const;

  Puzzle puzzle_;
  SymmetricHash hash_;
  std::array<size_t, kRadius + 2> filter_starts_{};
  std::span<const uint64_t> filters_;  // one for each distance, end to end
};

}  // namespace shortcube
