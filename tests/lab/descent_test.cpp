#include "lab/descent.hpp"

#include <algorithm>
#include <cmath>

#include "harness.hpp"

namespace shortcube::lab {

TEST(the_estimate_learns_a_bent_function_from_duels) {
  Random random(8);
  const auto contender = [&] {
    const auto value = [&] { return static_cast<uint8_t>(random.below(10) * 20); };
    return Contender{{value(), value()}, {}, false};
  };
  const auto distance = [](const Contender& of) { return std::max(of.own[0], of.own[1]) / 20; };
  std::vector<Duel> duels(20'000);
  for (auto& [winner, rival] : duels) {
    winner = contender();
    rival = contender();
    const double odds_of_upset = std::exp(distance(winner) - distance(rival));
    if (random.fraction() * (1 + odds_of_upset) < odds_of_upset) std::swap(winner, rival);
  }
  const std::array inputs{Floats{160, 20, 100}, Floats{20, 160, 100}};
  const Floats estimates = fitted_estimate(duels, 2, {})(inputs);
  // No plain sum does this: the third has the largest. Three nats are 1.2 of the estimate's moves.
  CHECK(std::abs(estimates[0] - estimates[2] - 1.2) < 0.2);
  CHECK(std::abs(estimates[1] - estimates[2] - 1.2) < 0.2);
}

}  // namespace shortcube::lab
