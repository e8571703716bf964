// Lets into a pool only the cubes of most promise, when a stage finds more than the next can start.
//
// The edges' promise changes slowly, so most trails can be given up a few moves before they arrive.
// A level can then be many times too large to spell out.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "search/promise.hpp"

namespace shortcube {

// Passes about a given share of the promises that it is shown, the highest.
class Bar {
 public:
  void set_share(double share);

  bool is_passed_by(Promise::ByFrame promise) {
    constexpr size_t kShownPerChange = 256;
    const uint32_t height = height_of((promise[0] + promise[1]) + (promise[2] + promise[3]));
    ++counts_[height];
    if (++shown_ % kShownPerChange == 0) adjust();
    return height >= height_;
  }
  bool passes_all() const { return share_ >= 1; }

 private:
  static constexpr int32_t kHeights = 128;

  // Eight to a doubling, with 1 in the middle.
  static uint32_t height_of(float promise) {
    const auto eighths = [](float number) { return std::bit_cast<int32_t>(number) >> 20; };
    return std::clamp(eighths(promise) - eighths(1) + kHeights / 2, 0, kHeights - 1);
  }
  void adjust();

  double share_ = 1;
  std::array<uint64_t, kHeights> counts_{};
  uint64_t shown_ = 0;
  uint32_t height_ = 0;
};

class Screen {
 public:
  // The promise is the next stage's, and must outlive this. With none, everything passes.
  explicit Screen(const Promise* promise) : promise_(promise) {}

  // Of the cubes of the next length.
  void set_share(double share);
  // A cube that arrives stands for this many, with those whose trails were given up.
  double cubes_per_arrival() const { return cubes_per_arrival_; }

  bool lets_go_on(const Cube& cube, int moves_left) {
    if (cubes_per_arrival_ == 1 || (moves_left != kLate && moves_left != kEarly)) return true;
    return (moves_left == kLate ? late_ : early_).is_passed_by(promise_->of_edges(cube));
  }
  bool lets_all_in() const { return last_.passes_all(); }
  bool lets_in(const Cube& cube) { return last_.is_passed_by(promise_->of(cube)); }

 private:
  // Moves before the goal.
  static constexpr int kEarly = 5;
  static constexpr int kLate = 3;

  const Promise* promise_;
  Bar early_;
  Bar late_;
  Bar last_;
  double cubes_per_arrival_ = 1;
};

}  // namespace shortcube
