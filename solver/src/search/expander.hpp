// Makes candidates: the children of the beam's nodes, and the starts of the pool's cubes.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "search/candidates.hpp"
#include "search/cutoffs.hpp"

namespace shortcube {

class Expander {
 public:
  // Receives each batch, scored.
  using Sink = std::function<void(const Candidates&)>;

  Expander(const StageTables& tables, const NodeFormat& format, MoveSet metric);

  // Only the children that pass the sieve become candidates.
  void add_children(std::span<const Node> parents, const Cutoffs& cutoffs, const Sink& sink);
  void add_starts(const Pool& pool, const Partial& partial, const Sink& sink);
  // Scores what is left. Children and starts cannot share a batch.
  void flush(const Sink& sink);

  // For the sample: every child, with what the sieve would see of it.
  void sample_children(std::span<const Node> parents, std::vector<Sample::Child>& sampled);

  uint64_t children_seen() const { return children_seen_; }
  uint64_t candidates_scored() const { return candidates_scored_; }

 private:
  static constexpr int kMostLanes = 64;

  uint64_t lanes_after(const Node& node) const;
  void find_children(const Keys& numbers);
  uint64_t sift(const Node& node, const Cutoffs& cutoffs) const;
  void add_lanes(const Node& node, uint64_t lanes);
  void number_starts();

  const StageTables& tables_;
  const NodeFormat& format_;
  RunRules rules_;
  int readings_;
  int lane_count_;
  int still_lane_;
  uint64_t lanes_at_goal_ = 0;
  Starts starts_;
  std::unique_ptr<Candidates> batch_ = std::make_unique<Candidates>();
  bool batch_holds_keys_ = false;
  std::array<const uint32_t*, kMostReadings> children_{};  // of the parent in hand, by lane
  std::array<std::array<uint32_t, kMostLanes>, kMostReadings> scratch_{};
  uint64_t children_seen_ = 0;
  uint64_t candidates_scored_ = 0;
};

}  // namespace shortcube
