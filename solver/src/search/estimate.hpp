// From a position's look-ups to its rank.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "platform/lanes.hpp"

namespace shortcube {

constexpr int kMostLookups = 16;

// A position's distance from the goal, given what all of a stage's tables say about it.
//
// The tables overlap and each levels off at its own depth, so no plain sum ranks well. This is a
// network with one small hidden layer. It is fitted (see lab/) to tell which nodes of a level will
// reach the goal, so a "move" of distance is really a factor in the odds of that.
struct Estimate {
  static constexpr int kHidden = 12;

  struct Unit {
    float output;
    float constant;
    std::array<float, kMostLookups> weights;

    Floats sum_of(std::span<const Floats> inputs) const {
      Floats sum = Floats{} + constant;
      for (size_t input = 0; input < inputs.size(); ++input) sum += inputs[input] * weights[input];
      return sum;
    }
  };

  // The estimate is the first unit, plus what each other unit has above zero times its output.
  std::array<Unit, kHidden + 1> units{};

  // Sums all units in one sweep over the inputs, which keeps the sums in registers.
  Floats operator()(std::span<const Floats> inputs) const {
    std::array<Floats, kHidden + 1> sums;
#pragma GCC unroll 16
    for (int unit = 0; unit <= kHidden; ++unit) sums[unit] = Floats{} + units[unit].constant;
    for (size_t input = 0; input < inputs.size(); ++input) {
#pragma GCC unroll 16
      for (int unit = 0; unit <= kHidden; ++unit) {
        sums[unit] += inputs[input] * units[unit].weights[input];
      }
    }
    Floats distance = sums[0];
#pragma GCC unroll 16
    for (int unit = 1; unit <= kHidden; ++unit) {
      distance += larger(sums[unit], Floats{}) * units[unit].output;
    }
    return distance;
  }
};

// A child that gained little on its parent looks good mostly for being next to it, and will not go
// back there. So it is set back.
struct Setback {
  float penalty = 0.5;        // moves added to its rank, for each by which it falls short of...
  float expected_gain = 0.6;  // ...this many moves' progress

  Floats shortfall(Floats distance, Floats parent_distance) const {
    return larger(distance - parent_distance + expected_gain, Floats{});
  }
  // The lowest ranks are kept.
  Floats rank(Floats distance, Floats parent_distance) const {
    return distance + shortfall(distance, parent_distance) * penalty;
  }
};

// The parent's distance for a start, which is never set back.
constexpr float kNoParent = 1e6;

// An estimate, and the stage that it was fitted for.
struct Weights {
  std::string_view stage;
  uint64_t fingerprint = 0;  // see Stage
  Estimate estimate{};

  // Those of the named stage. If there are none, weights that no stage accepts.
  static Weights among(std::span<const Weights> all, std::string_view stage) {
    const auto found = std::ranges::find(all, stage, &Weights::stage);
    return found == all.end() ? Weights{} : *found;
  }
};

}  // namespace shortcube
