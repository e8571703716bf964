// Shortest solutions for cubes that are close to solved, which the staged search overlooks.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "cube/cube.hpp"
#include "direct/corners.hpp"
#include "direct/near_solved.hpp"
#include "platform/clock.hpp"
#include "tables/store.hpp"

namespace shortcube {

struct ShortLimits {
  Deadline deadline{};
  uint64_t nodes = std::numeric_limits<uint64_t>::max();  // caps the work, for repeatable runs
};

struct ShortResult {
  std::optional<Moves> moves;  // proven shortest
  int lower_bound = 0;         // no solution has fewer moves
};

class ShortSearch {
 public:
  static constexpr int kLongest = 10;
  static constexpr int kLongestIfLarge = 8;

  enum class Goals { kSolved, kAny };  // the second takes one more table

  // The puzzle has wings. The store must outlive the search.
  ShortSearch(TableStore& store, const Puzzle& puzzle, Goals goals = Goals::kSolved);

  // Finds a solution if there is one that short and the limits allow.
  // `metric` is kAllMoves or kOuterAndWideTurns.
  // The goal's corners and edges are solved, but its centres may lie in any way.
  ShortResult solve(const Cube7& cube, MoveSet metric, const ShortLimits& limits,
                    const Cube7& goal = {}) const;

 private:
  const Puzzle& puzzle_;
  CornerSolver corners_;
  NearSolved near_3x3_;
  NearSolved near_whole_;                 // or of the two smaller cubes in a large one
  std::optional<NearSolved> near_edges_;  // for goals with other centres
};

}  // namespace shortcube
