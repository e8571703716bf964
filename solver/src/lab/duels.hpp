// What a stage's search can teach its estimate: which of a level's nodes went on to reach the goal.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "platform/random.hpp"
#include "search/beam.hpp"

namespace shortcube::lab {

// All that a node's rank depends on.
struct Contender {
  using Remoteness = std::array<uint8_t, kMostLookups>;

  Remoteness own;
  Remoteness parent;
  bool has_parent;
  float bonus = 0;  // for its trails
};

// Two candidates that one level kept: one on a path to the goal, and one drawn at random.
struct Duel {
  Contender winner;
  Contender rival;
};

// Every node that one run of a stage kept.
class Journal {
 public:
  void add(const LevelReport& level);
  void draw_duels(const StageTables& tables, Random& random, std::vector<Duel>& duels) const;

 private:
  struct Record {
    std::vector<Node> nodes;  // in the order of their places
    std::vector<Link> links;
    std::vector<Link> to_goal;
  };

  // The one that has this link.
  const Node& node_at(int length, uint32_t place) const;
  float trails_along(int length, Link link) const;
  // One of the links to the node whose own begin these. Each trail is as likely as any other.
  size_t draw_link(int length, std::span<const Link> links, Random& random) const;
  Contender contender_at(const StageTables& tables, int length, uint32_t place) const;

  std::vector<Record> levels_;  // by length
};

}  // namespace shortcube::lab
