// One thread's part in making a level: it picks the candidates that pass the cutoffs.
#pragma once

#include <span>
#include <vector>

#include "search/expander.hpp"

namespace shortcube {

using Page = std::span<Node>;

// What some parents, or some cubes of the pool, bring to a level.
struct Pickings {
  std::vector<Node> nodes;
  std::vector<Pool::Arrival> arrivals;  // for those of the nodes that are at the goal
  std::vector<uint64_t> hashes;         // of the nodes' cubes, if the stage drops repeats
  Work work;
};

class Picker {
 public:
  // With `seen`, which may be null, no position is picked twice. Pickers cannot share it.
  Picker(const StageTables& tables, const Pool& pool, const Trails& trails, const RunRules& rules,
         Seen* seen);

  void pick_children(std::span<const Page> pages, const Cutoffs& cutoffs, Pickings& pickings);
  // For `worth`, see Starts.
  void pick_starts(Stretch cubes, double worth, const Cutoffs& cutoffs, Pickings& pickings);

  // These replace what the sample holds.
  Work sample_children(std::span<const Node> parents, Sample& sample);
  Work sample_starts(std::span<const size_t> places, double worth, Sample& sample);

 private:
  Expander::Sink sink_for(const Cutoffs& cutoffs, Pickings& pickings);
  void pick(const Candidates& batch, size_t place, Pickings& pickings);

  const StageTables& tables_;
  const Pool& pool_;
  const Trails& trails_;
  Seen* seen_;
  Expander expander_;
};

}  // namespace shortcube
