// Makes candidates: the children of the beam's nodes, and the starts of the pool's cubes.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "search/candidates.hpp"
#include "search/cutoffs.hpp"
#include "search/seen.hpp"
#include "search/trails.hpp"
#include "search/work.hpp"

namespace shortcube {

class Expander {
 public:
  // Receives each batch, scored.
  using Sink = std::function<void(const Candidates&)>;

  // Candidates that are in `seen`, which may be null, rank last.
  Expander(const StageTables& tables, const Trails& trails, const RunRules& rules,
           const Seen* seen);

  // Only the children that pass the sieve become candidates.
  void add_children(std::span<const Node> parents, const Cutoffs& cutoffs, const Sink& sink);
  void add_starts(const Pool& pool, size_t place, double rarity, const Sink& sink);
  // Scores what is left, and returns the work since it was last called. Children and starts cannot
  // share a batch, so it must come between them.
  Work finish(const Sink& sink);

  // For the sample: every child, with what the sieve would see of it.
  Work sample_children(std::span<const Node> parents, std::vector<Sample::Child>& sampled);

 private:
  static constexpr int kMostBranches = 64;
  using ByBranch = std::array<uint32_t, kMostBranches>;

  // A parent goes through three steps, each of which asks for the memory that the next will
  // read. Other parents take their steps while it arrives.
  struct alignas(64) Parent {
    std::array<ByBranch, kMostSieveLookups> indexes;
    std::array<ByBranch, kMostReadings> scratch;
    std::array<const uint32_t*, kMostReadings> children;  // by branch
    Keys numbers;
    uint64_t branches;  // those that it may take
  };
  void unpack(const Node& node, Parent& parent) const;
  void find_children(Parent& parent) const;
  uint64_t sift(const Node& node, const Parent& parent, const Cutoffs& cutoffs) const;

  void add_branches(const Node& node, const Parent& parent, uint64_t branches);
  void number_starts();
  void flush(const Sink& sink);

  const StageTables& tables_;
  const NodeLayout& layout_;
  const Trails& trails_;
  const Seen* seen_;
  const RunRules& rules_;
  int readings_;
  int sieve_lookups_;
  int branch_count_;
  int still_branch_;
  uint64_t branches_at_goal_ = 0;
  std::vector<BoundLookup> distant_lookups_;  // after the sieve, and too large for the cache
  Starts starts_;
  std::unique_ptr<Candidates> batch_ = std::make_unique<Candidates>();
  bool batch_holds_keys_ = false;
  std::array<Parent, 8> in_hand_{};
  Work work_;
};

}  // namespace shortcube
