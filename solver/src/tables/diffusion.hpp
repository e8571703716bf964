// Spreads a value outwards from the goal over all pairs of two coordinates.
//
// It goes row by row. For one class of the first coordinate, a move reads one other row through a
// permutation of the columns, so the work stays in the cache if the columns are few.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "tables/pair_table.hpp"

namespace shortcube {

class Diffusion {
 public:
  // The value starts as 1 at the goal, where it stays, and 0 elsewhere.
  Diffusion(const Space& space, const Numbering& rows, const Numbering& columns);

  // Each value becomes `factor` times the mean of its neighbours'.
  void average(float factor);
  // Each value becomes half its largest neighbour's. Returns whether any changed.
  bool halve_largest();

  float at(uint32_t row_class, uint32_t column) const {
    return std::bit_cast<float>(uint32_t{values_[row_class * layout_.row_length + column]} << 16);
  }

 private:
  void mark_goal(const Space& space, const Numbering& columns);
  template <class Combine>
  bool sweep(Combine combine, float factor);

  const Numbering& rows_;
  PairLayout layout_;
  int move_count_;
  std::vector<uint32_t> moved_columns_;  // [branch][column]
  std::vector<uint16_t> values_;         // the upper half of a float is precise enough
};

}  // namespace shortcube
