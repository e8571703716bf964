// Makes candidates: the children of the beam's nodes, and the starts of the pool's cubes.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "search/candidates.hpp"
#include "search/cutoffs.hpp"
#include "search/held_cubes.hpp"
#include "search/seen.hpp"
#include "search/sieve.hpp"
#include "search/work.hpp"

namespace shortcube {

class Expander {
 public:
  // Receives each batch, scored.
  using Sink = std::function<void(const Candidates&)>;

  // Candidates that are in `seen`, which may be null, rank last.
  Expander(const StageTables& tables, const Pool& pool, const RunRules& rules, const Seen* seen);

  // Only the children that pass the sieve become candidates.
  void add_children(std::span<const Node> nodes, const Cutoffs& cutoffs, const Sink& sink);
  // The cubes must have one length.
  void add_starts(Stretch cubes, double worth, const Sink& sink);
  // Scores what is left, and returns the work since it was last called. Children and starts cannot
  // share a batch, so it must come between them.
  Work finish(const Sink& sink);

  // For the sample: every child, with what the sieve would see of it.
  Work sample_children(std::span<const Node> parents, Sample& sample);

 private:
  void unpack(std::span<const Node> nodes, std::span<Sieve::Parent> parents);
  void add_branches(const Node& node, const Sieve::Parent& parent);
  void add_found(uint32_t from, Run run, const Sink& sink);
  void flush(const Sink& sink);

  const StageTables& tables_;
  const Pool& pool_;
  const Seen* seen_;
  const RunRules& rules_;
  int readings_;
  size_t branch_count_;
  std::unique_ptr<Sieve> sieve_;
  Branches branches_at_goal_{};
  Starts starts_;
  HeldCubes held_;
  std::unique_ptr<Candidates> batch_ = std::make_unique<Candidates>();
  Work work_;
};

}  // namespace shortcube
