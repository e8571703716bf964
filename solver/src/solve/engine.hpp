// Solves a legal cube within a budget: the whole method, on pieces rather than text.
#pragma once

#include <memory>

#include "cube/cube.hpp"
#include "solve/solution.hpp"
#include "tables/store.hpp"

namespace shortcube {

// The 5x5's answer that needs no table and cannot fail.
Solution fallback(const Cube& cube, MoveSet metric);

class Engine {
 public:
  // Gets every table from the store, which must outlive the engine.
  explicit Engine(TableStore& store);
  ~Engine();

  // Opens with a little work that ignores the deadline, and tells of only the best that it finds.
  Solution solve_5x5(const Cube& cube, const Limits& limits, const OnSolution& on_better) const;
  // Between two 5x5s of which neither has solid centres (see target.hpp).
  Solution connect_5x5(const Cube& start, const Cube& target, const Limits& limits,
                       const OnSolution& on_better) const;
  // A 3x3 is a reduced cube. The answer has outer turns only.
  Solution solve_3x3(const Cube& cube, const Limits& limits, const OnSolution& on_better) const;
  // A 2x2 is cube[kCorners]. The answer has outer turns only, is shortest, and leaves the corners
  // solved relative to each other, in any orientation.
  Solution solve_2x2(const Cube& cube) const;

 private:
  struct Parts;
  std::unique_ptr<const Parts> parts_;
};

}  // namespace shortcube
