// What a stage's search can teach its model: which of a level's nodes went on to reach the goal.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cube/random.hpp"
#include "search/node.hpp"

namespace shortcube {

// All that a node's rank depends on.
struct Contender {
  using Remoteness = std::array<uint8_t, kMostLookups>;

  Remoteness own;
  Remoteness parent;
  bool has_parent;
};

// Two nodes of one level: one on a path to the goal, and one drawn at random.
struct Duel {
  Contender winner;
  Contender rival;
};

// Every node that one run of a stage kept.
class Journal {
 public:
  void add(int length, const Node& node);
  void draw_duels(const StageTables& tables, Random& random, std::vector<Duel>& duels) const;

 private:
  using ByLength = std::array<std::vector<Node>, Partial::kMostMoves + 1>;

  int draw_goal_length(Random& random) const;

  ByLength levels_;
  ByLength goals_;
};

}  // namespace shortcube
