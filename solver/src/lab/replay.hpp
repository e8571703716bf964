// How long a stage's reads of its tables take with nothing else: the limit of what any tuning of
// the code could reach. Some of its parents are kept, and the addresses that expanding them reads
// are listed and then read, parent by parent.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "search/chain.hpp"

namespace shortcube::lab {

class Replay {
 public:
  // The tables must outlive this.
  Replay(const Puzzle& puzzle, const StageTables& tables, MoveSet metric);

  void add(const LevelReport& level);
  // For all of the stage's work. A start counts as a scored child, which has as many reads.
  double seconds_for(const Work& work) const;

 private:
  using Addresses = std::vector<const uint8_t*>;

  struct Child {
    int branch;
    Keys numbers{};
    int remoteness = 0;  // the sum of the sieve's look-ups
  };

  std::vector<Child> children_of(const Node& parent) const;  // the least remote first
  void list_reads(const Node& parent, size_t scored, Addresses& addresses) const;

  const StageTables& tables_;
  RunRules rules_;
  std::map<std::pair<int, size_t>, std::vector<Node>> kept_;  // by length and bucket
};

}  // namespace shortcube::lab
