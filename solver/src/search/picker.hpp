// One thread's part in making a level: it picks the candidates that pass the cutoffs.
#pragma once

#include <span>
#include <vector>

#include "search/expander.hpp"

namespace shortcube {

// What some parents, or some cubes of the pool, bring to a level.
struct Pickings {
  std::vector<Node> nodes;
  Work work;
};

class Picker {
 public:
  // With `seen`, which may be null, no position is picked twice. Pickers cannot share it.
  Picker(const StageTables& tables, const Pool& pool, const RunRules& rules, Seen* seen);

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
  Moves moves_;  // by branch
  Seen* seen_;
  Expander expander_;
};

}  // namespace shortcube
