// Powers that are the same on every machine: pow() need not round alike everywhere.
#pragma once

#include <algorithm>

namespace shortcube {

// factor^steps at whole steps, on straight lines between them, and 1 below zero.
inline double compounded(double factor, double steps) {
  double power = 1;
  for (; steps >= 1; --steps) power *= factor;
  return power * (1 + std::max(steps, 0.0) * (factor - 1));
}

}  // namespace shortcube
