// The cheapest way to put each piece of one kind in a slot of its own.
#pragma once

#include <array>

#include "colours/orbits.hpp"

namespace shortcube::colours {

constexpr double kImpossible = 1e9;  // as a cost

// By the way to lie (slot * twists + twist), then the piece.
using PieceCosts = std::array<std::array<double, kRotations>, kRotations>;

struct Matching {
  double cost = kImpossible;
  std::array<int, kRotations> ways{};  // by piece
};

// Of 24 pieces that cannot twist, in any order.
Matching cheapest_matching(const PieceCosts& costs);

// Of pieces whose twists must add up to whole turns: the cheapest even order, and the cheapest odd
// one. One that would cost more than `limit` is left impossible.
std::array<Matching, 2> cheapest_twisted(const PieceCosts& costs, int twists, double limit);

// No matching costs less.
double least_cost(const PieceCosts& costs, int twists);

}  // namespace shortcube::colours
