// How wide each level of a stage is.
//
// Width pays most in the early levels, where the tables can barely see the goal. So the beam keeps
// its full width for some levels and then tapers. Against a deadline, the full width is whatever
// will just use up the time at the speed seen so far.
#pragma once

#include <algorithm>
#include <cmath>

#include "search/clock.hpp"
#include "search/stage.hpp"

namespace shortcube {

struct StageBudget {
  double width;  // the most, when there is a deadline
  size_t pool_size;
  double deadline = kNever;  // to aim for
  double give_up = kNever;   // return whatever there is
};

// The share of the full width, so many levels after the pool's effective length.
inline double width_share(const StageTuning& tuning, double levels) {
  return std::pow(tuning.taper, std::max(0.0, std::min<double>(levels, tuning.total_levels) -
                                                  tuning.full_levels));
}

class Pace {
 public:
  static constexpr double kNarrowest = 200;

  Pace(const StageTuning& tuning, const StageBudget& budget, double effective_length)
      : tuning_(tuning), budget_(budget), start_(effective_length) {}

  // A level of `parents` nodes is about to make `candidates` of this length.
  double width(int length, double parents, double candidates) const {
    const double levels = length - start_;
    double full = budget_.width;
    const double affordable = (budget_.deadline - now()) / seconds_per_parent() - parents;
    while (full > kNarrowest && nodes_to_come(full, levels, candidates) > affordable) full *= 0.97;
    return std::max(full * width_share(tuning_, levels), std::min(budget_.width, kNarrowest));
  }

  void record(double parents, double seconds) {
    // Recent levels count most, so that a sudden slowdown is followed.
    parents_ = parents_ / 2 + parents;
    seconds_ = seconds_ / 2 + seconds;
  }

 private:
  double seconds_per_parent() const {
    constexpr double kWorthOfGuess = 100'000;  // parents; tiny levels are mostly overhead
    return (seconds_ + kWorthOfGuess * tuning_.nanoseconds * 1e-9) / (parents_ + kWorthOfGuess);
  }

  double nodes_to_come(double full, double levels, double candidates) const {
    constexpr double kGrowth = 20;
    double total = 0;
    for (int ahead = 0; ahead < 2 || levels + ahead < tuning_.total_levels; ++ahead) {
      const double kept = std::min(candidates, full * width_share(tuning_, levels + ahead));
      total += kept;
      candidates = kept * kGrowth;
    }
    return total;
  }

  StageTuning tuning_;
  StageBudget budget_;
  double start_;
  double parents_ = 0;
  double seconds_ = 0;
};

}  // namespace shortcube
