#include "direct/puzzle.hpp"

#include <algorithm>
#include <numeric>

namespace shortcube {

Puzzle::Runs Puzzle::runs(MoveSet metric) const {
  Runs runs;
  for (const Axis axis : {kUD, kRL, kFB}) {
    const auto words = shortest_words(metric, axis);
    std::array<Twist, kTwists> twists{};
    std::iota(twists.begin(), twists.end(), 0);
    std::ranges::stable_sort(twists, {}, [&](Twist twist) { return words[twist].size(); });
    std::array<bool, kTwists> seen{true};
    for (const Twist twist : twists) {
      if (words[twist].empty() || seen[twist & layers]) continue;
      seen[twist & layers] = true;
      runs[axis].push_back({words[twist], twist});
    }
  }
  return runs;
}

}  // namespace shortcube
