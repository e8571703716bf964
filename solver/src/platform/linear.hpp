// Small systems of linear equations.
#pragma once

#include <array>
#include <cstddef>

namespace shortcube {

// Each row is a factor for each unknown, then the right-hand side.
template <size_t kUnknowns>
using Equations = std::array<std::array<double, kUnknowns + 1>, kUnknowns>;

// By Gauss-Jordan elimination. The factors must be positive definite, so no row needs a swap.
template <size_t kUnknowns>
std::array<double, kUnknowns> solution_of(Equations<kUnknowns> equations) {
  for (size_t pivot = 0; pivot < kUnknowns; ++pivot) {
    for (size_t row = 0; row < kUnknowns; ++row) {
      const double factor = row == pivot ? 0 : equations[row][pivot] / equations[pivot][pivot];
      for (size_t term = 0; term <= kUnknowns; ++term) {
        equations[row][term] -= factor * equations[pivot][term];
      }
    }
  }
  std::array<double, kUnknowns> solution{};
  for (size_t row = 0; row < kUnknowns; ++row) {
    solution[row] = equations[row].back() / equations[row][row];
  }
  return solution;
}

}  // namespace shortcube
