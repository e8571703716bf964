// A test of how states are spread, which must pass the generator and fail three biased ones.
#include <cmath>
#include <functional>
#include <map>

#include "cube/scrambles.hpp"
#include "harness.hpp"
#include "shortcube/shortcube.hpp"
#include "text/pieces.hpp"
#include "text/validity.hpp"

namespace shortcube {
namespace {

constexpr int kDraws = 5000;

using Generator = std::function<Cube7(size_t number)>;

Cube7 drawn(int size, size_t number) {
  return pieces_of(random_state(size, 1, number), std::string(kFaceLetters));
}

// Pearson's chi-squared against equal chances, in standard deviations above its mean.
double excess(const std::vector<int>& counts, double expected, double freedom) {
  double sum = 0;
  for (const int count : counts) sum += (count - expected) * (count - expected) / expected;
  return (sum - freedom) / std::sqrt(2 * freedom);
}

// Of what each slot holds, for each kind of piece; of whether neighbouring centres match; and of
// the parities of the corners and the wings.
double worst_excess(const Puzzle& puzzle, const Generator& generator) {
  std::map<Kind, std::vector<int>> contents;
  std::vector<int> parities(puzzle.has(kWings) ? 4 : 2);
  double matches = 0;
  for (int number = 0; number < kDraws; ++number) {
    const Cube7 cube = generator(number);
    for (const Kind kind : puzzle.kinds) {
      const int values = is_centre(kind) ? kFaces : kSlots;
      const int step = kSlotsPerPiece[kind];  // a piece's other slots follow from its first
      contents[kind].resize(kSlots / step * values);
      for (int slot = 0; slot < kSlots; slot += step) {
        ++contents[kind][slot / step * values + cube[kind][slot]];
      }
    }
    // Swapping two corners swaps three pairs of their stickers, and a twist is even.
    ++parities[is_odd(cube[kCorners]) + 2 * (puzzle.has(kWings) && is_odd(cube[kWings]))];
    for (int slot = 0; slot < kSlots; slot += 2) {
      matches += cube[kXCentres][slot] == cube[kXCentres][slot + 1];
    }
  }
  double worst = excess(parities, 1.0 * kDraws / parities.size(), parities.size() - 1.0);
  for (const auto& [kind, counts] : contents) {
    const int values = is_centre(kind) ? kFaces : kSlots;
    const double freedom = counts.size() * (values - 1.0) / values;
    worst = std::max(worst, excess(counts, 1.0 * kDraws / values, freedom));
  }
  if (!puzzle.has(kXCentres)) return worst;
  const double expected = kDraws * 12 * 3.0 / 23;
  return std::max(worst, std::abs(matches - expected) / std::sqrt(expected));
}

constexpr double kMostExcess = 5;

}  // namespace

TEST(random_states_are_legal_and_evenly_spread) {
  for (const Puzzle& puzzle : Puzzle::all()) {
    for (int number = 0; number < 30; ++number) check_cube(random_state(puzzle.size, 2, number));
    CHECK(worst_excess(puzzle, std::bind_front(drawn, puzzle.size)) < kMostExcess);
  }
}

TEST(biased_states_are_not_evenly_spread) {
  Random random(3);
  const Generator forty_random_moves = [&](size_t) {
    return moved(Cube::solved(), random_moves(random, 40, kOuterTurns | kWideTurns));
  };
  const Generator never_odd_wings = [](size_t number) {
    Cube cube = drawn(5, number);
    if (is_odd(cube[kWings])) std::swap(cube[kWings][0], cube[kWings][1]);
    return cube;
  };
  const Generator careless_shuffle = [&](size_t number) {
    Cube cube = drawn(5, number);
    cube[kWings] = Slots::identity();
    for (int at = 0; at < kSlots; ++at)
      std::swap(cube[kWings][at], cube[kWings][random.below(kSlots)]);
    return cube;
  };
  for (const Generator& biased : {forty_random_moves, never_odd_wings, careless_shuffle}) {
    CHECK(worst_excess(five_by_five(), biased) > kMostExcess);
  }
}

}  // namespace shortcube
