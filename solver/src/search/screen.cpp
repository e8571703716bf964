#include "search/screen.hpp"

#include <algorithm>
#include <cmath>

namespace shortcube {

void Bar::set_share(double share) {
  *this = {};
  share_ = share;
}

void Bar::adjust() {
  const auto wanted = static_cast<uint64_t>(share_ * static_cast<double>(shown_));
  uint64_t above = 0;
  height_ = kHeights;
  while (height_ > 0 && above + counts_[height_ - 1] / 2 <= wanted) above += counts_[--height_];
}

void Screen::set_share(double share) {
  if (promise_ == nullptr) return;
  // A cube's own promise says far more than its trail's, and is used first.
  constexpr double kLeastAtTheEnd = 0.15;
  const double at_the_end = std::max(share, kLeastAtTheEnd);
  last_.set_share(at_the_end);
  cubes_per_arrival_ = at_the_end / share;
  early_.set_share(std::sqrt(1 / cubes_per_arrival_));
  late_ = early_;
}

}  // namespace shortcube
