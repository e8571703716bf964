#pragma once

#include <chrono>
#include <limits>

namespace shortcube {

// Seconds on a clock that only goes forwards. Deadlines are moments on it.
inline double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

constexpr double kNever = std::numeric_limits<double>::infinity();

}  // namespace shortcube
