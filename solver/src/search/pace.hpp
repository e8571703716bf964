// How many nodes each level of a stage keeps.
//
// The first levels have few good candidates, since most of the pool has yet to start. More nodes
// pay most after that, while the tables can barely see the goal. So the beam rises, keeps its full
// size for some levels and then tapers. Against a deadline, the full size is whatever will just use
// up the time at the speed seen so far.
#pragma once

#include <algorithm>
#include <cmath>

#include "platform/clock.hpp"
#include "platform/powers.hpp"
#include "platform/team.hpp"
#include "search/stage.hpp"

namespace shortcube {

struct StageBudget {
  // Not every cube can start the next stage, so a stage does not stop early with fewer.
  static constexpr size_t kFewestToHandOn = 100;

  double level_size;  // of a full level; the most, when there is a time to aim for
  size_t pool_size;
  double aim = kNever;  // when the stage should end
  Deadline give_up{};   // the end of the whole solve
  MoveSet metric = kAllMoves;
  // Keeps no position twice. That is slower, but a beam that circles near the goal moves on.
  // It needs a team of one.
  bool remembers = false;
  Team* team = &Team::alone();
  double slowness = 1;  // as the earlier stages found it

  // When a stage that has overrun must make do with what it has.
  double overdue() const { return late_by(0.1); }
  // What it has found is worth a little more waiting for.
  double last_arrival() const { return late_by(0.2); }
  double late_by(double share) const {
    return aim == kNever ? kNever : aim + (give_up.moment() - aim) * share;
  }
};

// Whether a longer level's cubes would not repay the time to find and start them, given how many
// the stage may find, and how many have reached the goal in this level and in the one before.
inline bool has_arrived(const StageTuning& tuning, size_t most, size_t arrivals,
                        size_t arrivals_before) {
  const auto enough = static_cast<size_t>(static_cast<float>(most) * tuning.enough);
  const size_t smallest_crest = std::max(most / 64, StageBudget::kFewestToHandOn);
  return arrivals > std::max(enough, StageBudget::kFewestToHandOn) ||
         arrivals_before > std::max(arrivals, smallest_crest);
}

// A level's size, so many levels after the pool's effective length. A narrow beam is full sooner,
// as its pool's lengths lie closer together.
inline double size_at(const StageTuning& tuning, double levels, double full) {
  constexpr double kRise = 2.5;
  constexpr double kWide = 4e6;  // nodes
  const double risen =
      std::sqrt(kWide / std::min(full, kWide)) / compounded(kRise, tuning.rising_levels - levels);
  const double tapering = std::min<double>(levels, tuning.total_levels) - tuning.full_levels;
  return full * std::min(risen, 1.0) * compounded(tuning.taper, tapering);
}

// With fewer moves to choose from, a stage takes more levels, though its pool starts as soon.
inline StageTuning stretched(StageTuning tuning, bool has_all_its_moves) {
  const float stretch = has_all_its_moves ? 1 : 1.2F;
  tuning.full_levels *= stretch;
  tuning.total_levels *= stretch;
  return tuning;
}

// The time that one item takes. Recent items count most, so that a sudden slowdown is followed.
class Rate {
 public:
  explicit Rate(double guessed_nanoseconds) : guess_(guessed_nanoseconds * 1e-9) {}

  void record(size_t items, double seconds) {
    items_ = items_ / 2 + static_cast<double>(items);
    seconds_ = seconds_ / 2 + seconds;
  }

  double seconds_each() const {
    constexpr double kWorthOfGuess = 0.02;  // seconds; tiny levels are mostly overhead
    return (seconds_ + kWorthOfGuess) / (items_ + kWorthOfGuess / guess_);
  }
  bool is_slower_than_guessed() const { return seconds_each() > guess_; }

 private:
  double guess_;
  double items_ = 0;
  double seconds_ = 0;
};

// How many times longer the stages have taken than their tuning expects. The next one starts from
// that, and its pool is sized by it.
class Slowness {
 public:
  void record(double expected_seconds, double seconds) {
    expected_ = expected_ / 2 + expected_seconds;
    seconds_ = seconds_ / 2 + seconds;
  }

  double factor() const {
    constexpr double kWorthOfGuess = 0.05;  // seconds
    constexpr double kMost = 4;             // more was a stall, which says nothing of what follows
    return std::min(kMost, (seconds_ + kWorthOfGuess) / (expected_ + kWorthOfGuess));
  }

 private:
  double expected_ = 0;
  double seconds_ = 0;
};

class Pace {
 public:
  static constexpr double kNarrowest = 200;

  struct Backlog {
    size_t parents;     // about to be expanded, with the twins that were merged into them
    size_t cubes;       // of the pool, yet to start
    double candidates;  // for this level
  };

  Pace(const StageTuning& tuning, const StageBudget& budget, double effective_length)
      : parent_rate(tuning.parent_nanoseconds * budget.slowness / budget.team->cores()),
        cube_rate(tuning.cube_nanoseconds * budget.slowness / budget.team->cores()),
        tuning_(tuning),
        budget_(budget),
        // Rounded, so that the last bits of a logarithm cannot change the search.
        start_(std::round(effective_length * 16) / 16) {}

  double level_size(int length, const Backlog& backlog) const {
    const double levels = length - start_;
    const double left = seconds_left();
    const double for_cubes = std::min(static_cast<double>(backlog.cubes) * cube_rate.seconds_each(),
                                      seconds_for_cubes());
    // Parents that overrun must not squeeze this level to nothing: no later level makes up for it.
    const double for_parents = static_cast<double>(backlog.parents) * parent_rate.seconds_each();
    const double affordable =
        std::max(left - for_cubes - for_parents, seconds_to_borrow()) / parent_rate.seconds_each();
    double full = budget_.level_size;
    const double narrowest = std::max<double>(kNarrowest, tuning_.least_level);
    while (full > narrowest && nodes_to_come(full, levels, backlog.candidates) > affordable) {
      full *= 0.97;
    }
    return std::max(size_at(tuning_, levels, full), std::min(budget_.level_size, kNarrowest));
  }

  // A beam that has not arrived by now is going round in circles, and a fresh pass will do better.
  bool is_lost(int length) const {
    constexpr double kLevelsOfGrace = 6;
    return length - start_ > tuning_.total_levels + kLevelsOfGrace;
  }

  // The most that one level's new cubes may take, since the levels after it need time too.
  double seconds_for_cubes() const { return seconds_left() * 0.8; }

  // A level that keeps many more nodes than it has parents spends its time on those kept, so it is
  // only a rough guide to a parent's cost. It counts only if it is much slower than expected,
  // which shows a slow machine early, or much faster after such a level, which was then a stall.
  void record_level(size_t parents, size_t kept, double seconds) {
    constexpr size_t kKeptPerParentsTime = 6;
    constexpr double kRoughness = 1.5;
    if (kept < 2 * parents) return parent_rate.record(parents, seconds);
    const size_t as_parents = parents + kept / kKeptPerParentsTime;
    const double expected = static_cast<double>(as_parents) * parent_rate.seconds_each();
    const bool slower = seconds > expected * kRoughness;
    const bool recovered = seconds < expected / kRoughness && parent_rate.is_slower_than_guessed();
    if (slower || recovered) parent_rate.record(as_parents, seconds);
  }

  Rate parent_rate;
  Rate cube_rate;

 private:
  // A stage that is late borrows a little from the later ones rather than collapse.
  double seconds_to_borrow() const { return budget_.give_up.seconds_left() / 50; }
  double seconds_left() const { return std::max(budget_.aim - now(), seconds_to_borrow()); }

  double nodes_to_come(double full, double levels, double candidates) const {
    constexpr double kGrowth = 20;
    constexpr double kSpeedUp = 0.94;  // near the goal, nodes share more of their cache lines
    double cost = 1;
    double total = 0;
    for (int ahead = 0; ahead < 1 || levels + ahead + 1 < tuning_.total_levels; ++ahead) {
      const double kept = std::min(candidates, size_at(tuning_, levels + ahead, full));
      total += kept * cost;
      cost *= kSpeedUp;
      candidates = kept * kGrowth;
    }
    return total;
  }

  StageTuning tuning_;
  StageBudget budget_;
  double start_;
};

}  // namespace shortcube
