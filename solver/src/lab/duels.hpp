// What a stage's search can teach its estimate: which of a level's nodes went on to reach the goal.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "platform/random.hpp"
#include "search/trails.hpp"

namespace shortcube::lab {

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
  void add(int length, const Node& node, const Trails& trails);
  void draw_duels(const StageTables& tables, Random& random, std::vector<Duel>& duels) const;

 private:
  using ByLength = std::array<std::vector<Node>, Partial::kRoom + 1>;

  int draw_goal_length(Random& random) const;

  ByLength levels_;
  ByLength goals_;
  std::optional<Trails> trails_;  // as they were in the last level
};

}  // namespace shortcube::lab
