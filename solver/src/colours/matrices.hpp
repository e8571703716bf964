// Small vectors and symmetric matrices, for colours and their spread.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>

namespace shortcube::colours {

constexpr int kChannels = 3;
using Rgb = std::array<double, kChannels>;

template <size_t kRows>
using Square = std::array<std::array<double, kRows>, kRows>;
using Spread = Square<kChannels>;  // a covariance, or its inverse

inline double dot(const Rgb& a, const Rgb& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

inline Rgb times(const Spread& matrix, const Rgb& vector) {
  return {dot(matrix[0], vector), dot(matrix[1], vector), dot(matrix[2], vector)};
}

inline Spread outer(const Rgb& a) {
  Spread product{};
  for (int row = 0; row < kChannels; ++row) {
    for (int column = 0; column < kChannels; ++column) product[row][column] = a[row] * a[column];
  }
  return product;
}

inline void add(Spread& sum, const Spread& more, double factor) {
  for (int row = 0; row < kChannels; ++row) {
    for (int column = 0; column < kChannels; ++column) {
      sum[row][column] += factor * more[row][column];
    }
  }
}

inline double trace_of_product(const Spread& a, const Spread& b) {
  return dot(a[0], b[0]) + dot(a[1], b[1]) + dot(a[2], b[2]);
}

// A B A
inline Spread sandwiched(const Spread& a, const Spread& b) {
  return {times(a, times(b, a[0])), times(a, times(b, a[1])), times(a, times(b, a[2]))};
}

// In place, by Gauss-Jordan elimination; it must be positive definite. Returns the logarithm of the
// determinant that it had.
template <size_t kRows>
double invert(Square<kRows>& matrix) {
  double log_determinant = 0;
  for (size_t pivot = 0; pivot < kRows; ++pivot) {
    const double scale = 1 / matrix[pivot][pivot];
    log_determinant -= std::log(scale);
    std::array<double, kRows> scaled = matrix[pivot];
    scaled[pivot] = 1;
    for (double& term : scaled) term *= scale;
    for (size_t row = 0; row < kRows; ++row) {
      const double factor = matrix[row][pivot];
      if (row == pivot || factor == 0) continue;
      matrix[row][pivot] = 0;
      for (size_t term = 0; term < kRows; ++term) matrix[row][term] -= factor * scaled[term];
    }
    matrix[pivot] = scaled;
  }
  return log_determinant;
}

}  // namespace shortcube::colours
