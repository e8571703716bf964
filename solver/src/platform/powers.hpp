// Powers that are the same on every machine: pow() need not round alike everywhere.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace shortcube {

// factor^steps at whole steps, on straight lines between them, and 1 below zero.
inline double compounded(double factor, double steps) {
  double power = 1;
  for (; steps >= 1; --steps) power *= factor;
  return power * (1 + std::max(steps, 0.0) * (factor - 1));
}

// The logarithm to base 2 at the powers of 2, and on straight lines between them.
inline float doublings_in(float count) {
  constexpr int kFractionBits = 23;
  return static_cast<float>(std::bit_cast<int32_t>(count) - std::bit_cast<int32_t>(1.0F)) /
         (1 << kFractionBits);
}

}  // namespace shortcube
