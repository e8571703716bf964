// What a solve is allowed, and what it gives back.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "cube/puzzle.hpp"
#include "platform/clock.hpp"
#include "platform/team.hpp"
#include "search/goal.hpp"

namespace shortcube {

struct Limits {
  Deadline deadline{};  // an answer is returned even if it has passed
  size_t width = 0;     // if set, fixes the work instead: the same answer on every run
  size_t memory = 0;    // bytes for the search, beside the tables; 0 for what the method allows
  MoveSet metric = kAllMoves;  // or kOuterAndWideTurns
  Team* team = &Team::alone();
  // Hears of each table that is missing or damaged, if the solve can go on without it.
  std::function<void(const std::string&)> warn = [](const std::string&) {};
  size_t answers = 1;      // different ones to look for: see Best
  bool is_random = false;  // the cube is a random state, so it is surely not near its goal

  // The same, with a share of the time that is left.
  Limits share(double part) const {
    Limits shorter = *this;
    shorter.deadline = deadline.share(part);
    return shorter;
  }
};

struct Step {
  Goal goal;
  Moves moves;
};

// Steps in order. No run on one axis, within a step or across two, can be made shorter.
struct Solution {
  std::vector<Step> steps;
  bool is_shortest = false;  // proven

  Moves moves() const;
  // Rewrites runs that can be shorter, or that leave the metric. One that spans two steps goes to
  // the first, whose goal the second's moves keep.
  void shorten(const Puzzle& puzzle, MoveSet metric);
};

// Hears of each solution that is shorter than all before it, or proves the last one shortest.
// If several answers are wanted, it also hears of each that is among the shortest so far.
using OnSolution = std::function<void(const Solution&)>;

}  // namespace shortcube
