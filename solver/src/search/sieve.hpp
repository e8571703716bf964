// Finds which children of some parents pass the sieve (see cutoffs.hpp).
//
// It takes one look-up at a time over all of the parents. Those loops have no branch to mispredict,
// so the processor overlaps their trips to memory by itself.
#pragma once

#include <array>
#include <span>

#include "search/cutoffs.hpp"
#include "search/stage_tables.hpp"

namespace shortcube {

class Sieve {
 public:
  static constexpr size_t kMostParents = 32;

  struct Parent {
    Keys numbers;
    float distance;
    float bonus;
    Branches branches;  // those that it may take
  };

  // The tables must outlive this.
  explicit Sieve(const StageTables& tables);

  // Leaves each parent the branches that pass.
  void sift(std::span<Parent> parents, const Cutoffs& cutoffs);

 private:
  static constexpr size_t kMostBranches = Branches::kMost;
  static constexpr size_t kAhead = 48;  // children between a prefetch and its read
  // A parent's branches, and then the next parent's.
  template <class Value>
  using ByChild = std::array<Value, kMostParents * kMostBranches>;

  void find_children(std::span<const Parent> parents);
  void add_lone(const ChildRemoteness& rows, int reading, float weight,
                std::span<const Parent> parents);
  void add_joint(const BoundLookup& lookup, float weight, size_t parents);

  const StageTables& tables_;
  size_t branch_count_;
  size_t still_branch_;
  std::array<std::array<const uint32_t*, kMostParents>, kMostReadings> children_{};
  alignas(64) std::array<ByChild<uint32_t>, kMostReadings> scratch_{};
  alignas(64) ByChild<uint32_t> is_read_{};  // all ones or zero
  alignas(64) std::array<uint32_t, kMostParents * kMostBranches + kAhead> indexes_{};
  alignas(64) ByChild<float> sums_{};
};

}  // namespace shortcube
