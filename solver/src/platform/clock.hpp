#pragma once

#include <algorithm>
#include <chrono>
#include <limits>
#include <stop_token>
#include <utility>

namespace shortcube {

// Seconds on a clock that only goes forwards.
inline double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

constexpr double kNever = std::numeric_limits<double>::infinity();

// A moment on that clock. It has also passed once the caller asks to stop.
class Deadline {
 public:
  Deadline(double moment = kNever, std::stop_token stop = {})
      : moment_(moment), stop_(std::move(stop)) {}

  double moment() const { return moment_; }
  double seconds_left() const {
    return stop_.stop_requested() ? 0 : std::max(0.0, moment_ - now());
  }
  bool has_passed() const { return seconds_left() == 0; }

  // After a share of the time that is left.
  Deadline share(double part) const {
    return {moment_ == kNever ? kNever : now() + part * seconds_left(), stop_};
  }

 private:
  double moment_;
  std::stop_token stop_;
};

}  // namespace shortcube
