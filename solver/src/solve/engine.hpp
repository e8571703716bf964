// Solves a legal cube within a budget: the whole method, on pieces rather than text.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "cube/cube.hpp"
#include "search/clock.hpp"
#include "tables/store.hpp"

namespace shortcube {

struct Limits {
  double deadline = kNever;  // on the clock of now(); an answer is returned even if it has passed
  size_t width = 0;          // if set, fixes the work instead: the same answer on every run
  size_t memory = 0;         // bytes for the search, beside the tables; 0 fits the benchmark's 2 GB
  MoveSet metric = kAllMoves;  // or kOuterAndWideTurns
};

struct Step {
  std::string_view goal;  // in cubers' words
  Moves moves;
};

// Steps in order. No run on one axis, within a step or across two, can be made shorter.
struct Solution {
  std::vector<Step> steps;
  bool is_shortest = false;  // proven

  Moves moves() const;
};

// Hears of each solution that is shorter than all before it.
using OnSolution = std::function<void(const Solution&)>;

class Engine {
 public:
  // Gets every table from the store, which must outlive the engine.
  explicit Engine(TableStore& store);
  ~Engine();

  Solution solve_5x5(const Cube& cube, const Limits& limits, const OnSolution& on_better) const;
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
