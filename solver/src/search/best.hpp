// Keeps the shortest solution offered, and tells of each that is shorter than all before it.
// If several are wanted, it keeps that many different ones, and tells of each that joins them.
// None is more than twice as long as the shortest.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "search/solution.hpp"

namespace shortcube {

class Best {
 public:
  explicit Best(OnSolution on_better = {}, size_t wanted = 1)
      : on_better_(std::move(on_better)), wanted_(wanted) {}

  void offer(const Solution& solution);
  OnSolution listener() {
    return [this](const Solution& solution) { offer(solution); };
  }
  void offer_all(const Best& other) {
    for (const Solution& solution : other.all()) offer(solution);
  }

  // `holds` is asked only once a proof rests on the bound, so it may be slow.
  void rule_out_below(size_t length, std::function<bool()> holds = {}) {
    if (length < lower_bound_) return;
    lower_bound_ = length;
    bound_holds_ = std::move(holds);
  }

  bool has_any() const { return !kept_.empty(); }
  size_t length() const { return has_any() ? kept_.front().length : SIZE_MAX; }
  // Only a solution that is shorter than this can be kept.
  size_t length_to_beat() const;
  bool is_shortest() const { return length() <= lower_bound_ && (!bound_holds_ || bound_holds_()); }
  Solution result() const { return has_any() ? solution_of(kept_.front()) : Solution{}; }
  std::vector<Solution> all() const;  // shortest first

 private:
  struct Kept {
    std::vector<Step> steps;
    size_t length;
    uint64_t runs;  // a hash of what each run adds up to, in whatever order its moves come
  };

  Solution solution_of(const Kept& kept) const {
    return {kept.steps, kept.length == length() && is_shortest()};
  }

  OnSolution on_better_;
  size_t wanted_;
  std::vector<Kept> kept_;
  size_t lower_bound_ = 0;
  std::function<bool()> bound_holds_;
};

}  // namespace shortcube
