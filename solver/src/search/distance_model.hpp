// Estimates a position's distance from the goal, given what all of a stage's tables say about it.
//
// The tables overlap and each levels off at its own depth, so no plain sum ranks well. This is a
// network with one small hidden layer. It is fitted (see fit/) to tell which nodes of a level will
// reach the goal, so a "move" of distance is really a factor in the odds of that.
#pragma once

#include <array>
#include <span>

#include "search/stage.hpp"
#include "tables/lanes.hpp"

namespace shortcube {

struct DistanceModel {
  static constexpr int kHidden = 12;

  // A weight for each look-up, then a constant.
  using Weights = std::array<float, kMostLookups + 1>;

  // The estimate is the first unit, plus what each other unit has above zero times its output.
  std::array<Weights, kHidden + 1> units;
  std::array<float, kHidden + 1> outputs;

  static Floats sum_of(const Weights& weights, std::span<const Floats> inputs) {
    Floats sum = Floats{} + weights.back();
    for (size_t input = 0; input < inputs.size(); ++input) sum += inputs[input] * weights[input];
    return sum;
  }

  Floats operator()(std::span<const Floats> inputs) const {
    std::array<Floats, kHidden + 1> sums;
#pragma GCC unroll 16
    for (int unit = 0; unit <= kHidden; ++unit) sums[unit] = Floats{} + units[unit].back();
    for (size_t input = 0; input < inputs.size(); ++input) {
#pragma GCC unroll 16
      for (int unit = 0; unit <= kHidden; ++unit) sums[unit] += inputs[input] * units[unit][input];
    }
    Floats estimate = sums[0];
#pragma GCC unroll 16
    for (int unit = 1; unit <= kHidden; ++unit) {
      estimate += larger(sums[unit], Floats{}) * outputs[unit];
    }
    return estimate;
  }
};

}  // namespace shortcube
