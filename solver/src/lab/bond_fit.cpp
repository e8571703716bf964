#include "lab/bond_fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "cube/scrambles.hpp"
#include "direct/bonds.hpp"
#include "platform/linear.hpp"

namespace shortcube::lab {
namespace {

constexpr size_t kShapes = BondModel::kMostShapes;
constexpr int kScrambles = 100'000;
// Up to the model's reach. Shorter scrambles are undone by any weights.
constexpr int kLengths = 11;
constexpr int kNewtonSteps = 12;
constexpr double kPointsPerLogOdds = 32;

using Weights = std::array<double, kShapes>;

// The counts of a scrambled cube's neighbours, less those of the neighbour that it came from.
using Example = std::vector<std::array<int8_t, kShapes>>;

Example random_example(const Bonds& bonds, Random& random) {
  const BondModel& model = bonds.model();
  const Moves scramble =
      random_moves(random, model.reach + 1 - kLengths + random.below(kLengths), model.turns);
  const Cube7 cube = moved(Cube7(), scramble);
  const std::vector<int> before = bonds.counts(moved(cube, scramble.back().inverse()));
  Example example;
  for (const Move move : moves_in(model.turns)) {
    std::ranges::transform(bonds.counts(moved(cube, move)), before, example.emplace_back().begin(),
                           std::minus());
  }
  return example;
}

// Adds the curvature and the slope of one example's log-likelihood.
void add_example(const Example& example, const Weights& weights, Equations<kShapes>& equations) {
  std::array<double, BondModel::kMostTurns> odds{};
  std::ranges::transform(example, odds.begin(), [&](const auto& counts) {
    return std::exp(std::inner_product(counts.begin(), counts.end(), weights.begin(), 0.0));
  });
  const double total = std::accumulate(odds.begin(), odds.end(), 0.0);
  Weights mean{};
  for (size_t neighbour = 0; neighbour < example.size(); ++neighbour) {
    const auto& counts = example[neighbour];
    for (size_t row = 0; row < kShapes; ++row) {
      const double share = odds[neighbour] / total * counts[row];
      mean[row] += share;
      if (share == 0) continue;
      for (size_t column = 0; column < kShapes; ++column) {
        equations[row][column] += share * counts[column];
      }
    }
  }
  for (size_t row = 0; row < kShapes; ++row) {
    for (size_t column = 0; column < kShapes; ++column) {
      equations[row][column] -= mean[row] * mean[column];
    }
    equations[row].back() -= mean[row];
  }
}

std::string fitted_weights_of(const Puzzle& puzzle) {
  const Bonds bonds(puzzle, Cube::solved());
  const size_t shapes = bonds.model().shapes.size();
  Random random(1);
  std::vector<Example> examples(kScrambles);
  for (Example& example : examples) example = random_example(bonds, random);

  Weights weights{};
  for (int step = 0; step < kNewtonSteps; ++step) {
    Equations<kShapes> equations{};
    for (const Example& example : examples) add_example(example, weights, equations);
    for (size_t unused = shapes; unused < kShapes; ++unused) equations[unused][unused] = 1;
    const Weights change = solution_of(equations);
    const double stride = step < kNewtonSteps / 2 ? 0.5 : 1;  // full steps overshoot from afar
    for (size_t shape = 0; shape < kShapes; ++shape) weights[shape] += stride * change[shape];
  }

  std::string text = "constexpr auto kBondWeights" + puzzle.name() + " = std::to_array<int16_t>({";
  for (size_t shape = 0; shape < shapes; ++shape) {
    text += shape % 15 == 0 ? "\n    " : " ";
    text += std::to_string(std::lround(weights[shape] * kPointsPerLogOdds)) + ',';
  }
  return text + "\n});\n";
}

}  // namespace

std::string fitted_bond_weights() {
  std::string weights;
  for (const Puzzle& puzzle : Puzzle::all()) {
    if (puzzle.has(kWings)) weights += fitted_weights_of(puzzle);
  }
  return "// Made by `shortcube bench --fit-bonds`. Do not edit.\n#pragma once\n\n"
         "#include <array>\n#include <cstdint>\n\nnamespace shortcube {\n\n// clang-format off\n" +
         weights + "// clang-format on\n\n}  // namespace shortcube\n";
}

}  // namespace shortcube::lab
