// Keeps the shortest solution offered, and tells of each that is shorter than all before it.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include "search/solution.hpp"

namespace shortcube {

class Best {
 public:
  explicit Best(OnSolution on_better = {}) : on_better_(std::move(on_better)) {}

  void offer(const Solution& solution) {
    const size_t length = solution.moves().size();
    if (solution.is_shortest) rule_out_below(length);
    if (length >= length_) return;
    steps_ = solution.steps;
    length_ = length;
    if (on_better_) on_better_(result());
  }
  OnSolution listener() {
    return [this](const Solution& solution) { offer(solution); };
  }

  // `holds` is asked only once a proof rests on the bound, so it may be slow.
  void rule_out_below(size_t length, std::function<bool()> holds = {}) {
    if (length < lower_bound_) return;
    lower_bound_ = length;
    bound_holds_ = std::move(holds);
  }

  bool has_any() const { return length_ != SIZE_MAX; }
  size_t length() const { return length_; }
  bool is_shortest() const { return length_ <= lower_bound_ && (!bound_holds_ || bound_holds_()); }
  Solution result() const { return {steps_, is_shortest()}; }

 private:
  OnSolution on_better_;
  std::vector<Step> steps_;
  size_t length_ = SIZE_MAX;
  size_t lower_bound_ = 0;
  std::function<bool()> bound_holds_;
};

}  // namespace shortcube
