#include "colours/matching.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <vector>

namespace shortcube::colours {
namespace {

double least_in_slot(const PieceCosts& costs, int slot, int twists) {
  double least = kImpossible;
  for (int way = slot * twists; way < (slot + 1) * twists; ++way) {
    for (int piece = 0; piece < kRotations / twists; ++piece) {
      least = std::min(least, costs[way][piece]);
    }
  }
  return least;
}

}  // namespace

// The Hungarian method (Kuhn and Munkres): each slot in turn gets a piece by the cheapest chain of
// exchanges. The prices keep every cost that the chain may use at zero or more.
Matching cheapest_matching(const PieceCosts& costs) {
  constexpr int kNone = kRotations;
  constexpr double kFar = std::numeric_limits<double>::infinity();
  std::array<double, kRotations> slot_price{};
  std::array<double, kRotations + 1> piece_price{};
  std::array<int, kRotations + 1> slot_of{};
  slot_of.fill(kNone);
  for (int slot = 0; slot < kRotations; ++slot) {
    std::array<double, kRotations + 1> distance{};
    distance.fill(kFar);
    std::array<int, kRotations> reached_from{};
    std::array<bool, kRotations + 1> in_chain{};
    int piece = kNone;
    for (slot_of[kNone] = slot; slot_of[piece] != kNone;) {
      in_chain[piece] = true;
      const int from = slot_of[piece];
      int nearest = kNone;
      for (int other = 0; other < kRotations; ++other) {
        if (in_chain[other]) continue;
        const double step = costs[from][other] - slot_price[from] - piece_price[other];
        if (step < distance[other]) {
          distance[other] = step;
          reached_from[other] = piece;
        }
        if (nearest == kNone || distance[other] < distance[nearest]) nearest = other;
      }
      const double rise = distance[nearest];
      for (int other = 0; other <= kRotations; ++other) {
        if (in_chain[other]) slot_price[slot_of[other]] += rise;
        (in_chain[other] ? piece_price : distance)[other] -= rise;
      }
      piece = nearest;
    }
    for (; piece != kNone; piece = reached_from[piece]) {
      slot_of[piece] = slot_of[reached_from[piece]];
    }
  }
  Matching matching{0, {}};
  for (int piece = 0; piece < kRotations; ++piece) {
    matching.ways[piece] = slot_of[piece];
    matching.cost += costs[slot_of[piece]][piece];
  }
  return matching;
}

// The slots are filled in order. All that matters of those filled so far is which pieces they have
// used, the sum of their twists, and the parity of their order.
std::array<Matching, 2> cheapest_twisted(const PieceCosts& costs, int twists, double limit) {
  struct Step {
    double cost;
    unsigned used;  // a bit for each piece
    int twist;
    int odd;
    int from;
    int way;
  };
  const int slots = kRotations / twists;
  std::array<double, kRotations> still_to_pay{};
  for (int slot = slots - 1; slot >= 0; --slot) {
    still_to_pay[slot] = still_to_pay[slot + 1] + least_in_slot(costs, slot, twists);
  }
  if (still_to_pay[0] > limit) return {};

  std::vector<Step> steps(1);  // those with fewer slots filled come first
  std::vector<uint16_t> step_like(static_cast<size_t>(2 * twists) << slots);
  std::array<Matching, 2> by_parity;
  for (int at = 0; at < std::ssize(steps); ++at) {
    const Step step = steps[at];
    const int slot = std::popcount(step.used);
    if (slot == slots && step.twist == 0) {
      by_parity[step.odd].cost = step.cost;
      for (const Step* made = &step; made->used != 0; made = &steps[made->from]) {
        by_parity[step.odd].ways[std::countr_zero(made->used ^ steps[made->from].used)] = made->way;
      }
    }
    for (unsigned left = ((1U << slots) - 1) & ~step.used; left != 0; left &= left - 1) {
      const int piece = std::countr_zero(left);
      for (int twist = 0; twist < twists; ++twist) {
        const int way = slot * twists + twist;
        const double cost = step.cost + costs[way][piece];
        if (cost + still_to_pay[slot + 1] > limit) continue;
        const int twisted = step.twist + twist - (step.twist + twist >= twists ? twists : 0);
        const int odd = (step.odd + std::popcount(step.used >> piece)) & 1;
        const Step next{cost, step.used | 1U << piece, twisted, odd, at, way};
        uint16_t& known = step_like[(next.used * twists + twisted) * 2 + odd];
        if (known == 0) {
          known = static_cast<uint16_t>(steps.size());
          steps.push_back(next);
        } else if (cost < steps[known].cost) {
          steps[known] = next;
        }
      }
    }
  }
  return by_parity;
}

double least_cost(const PieceCosts& costs, int twists) {
  double sum = 0;
  for (int slot = 0; slot < kRotations / twists; ++slot) sum += least_in_slot(costs, slot, twists);
  return sum;
}

}  // namespace shortcube::colours
