// Decides from a sample, before a level is made, which candidates it will keep. Each is then kept
// or dropped on sight: no surplus is stored and nothing is sorted.
//
// Most children are dropped by a sieve that needs only the cheap look-ups. It predicts a child's
// rank from its parent's distance and from how those look-ups changed, by a linear fit that is
// made afresh for each level.
#pragma once

#include <array>
#include <limits>
#include <span>
#include <vector>

#include "search/stage.hpp"

namespace shortcube {

// The parent's distance and its bonus, then the change in each of the sieve's look-ups.
constexpr size_t kParentTerms = 2;
using SieveTerms = std::array<float, kParentTerms + kMostSieveLookups>;

struct Cutoffs {
  static constexpr float kKeepAll = std::numeric_limits<float>::max();

  SieveTerms weights{};
  float sieve = kKeepAll;  // for the weighted sum of the terms
  float rank = kKeepAll;
};

struct Sample {
  struct Child {
    SieveTerms terms;
    float rank;
  };

  std::vector<Child> children{};
  double trails_at_goal = 0;  // their children need no room in the beam, and are not among those
  double children_per_sampled = 0;
  std::vector<float> start_ranks{};
  double starts_per_sampled = 0;

  void add(const Sample& more) {
    children.insert(children.end(), more.children.begin(), more.children.end());
    trails_at_goal += more.trails_at_goal;
    start_ranks.insert(start_ranks.end(), more.start_ranks.begin(), more.start_ranks.end());
  }

  double candidate_count() const {
    return static_cast<double>(children.size()) * children_per_sampled +
           static_cast<double>(start_ranks.size()) * starts_per_sampled;
  }

  double arriving_trails() const { return trails_at_goal * children_per_sampled; }

  // The cutoffs that will keep about `wanted` candidates.
  Cutoffs cutoffs(double wanted, float sieve_recall) const;
};

}  // namespace shortcube
