#include "search/distance_model.hpp"

#include <cmath>

#include "cube/random.hpp"

namespace shortcube {
namespace {

constexpr int kSteps = 20'000;
constexpr int kVectorsPerStep = 32;
constexpr float kFirstRate = 0.01F;
constexpr int kUnits = DistanceModel::kHidden + 1;

// Descent works best on inputs near 0 with a spread near 1.
struct Scale {
  float mean = 0;
  float spread = 1;
};

std::array<Scale, kMostLookups> scales_of(std::span<const DistanceModel::Example> examples) {
  std::array<Scale, kMostLookups> scales;
  const auto count = static_cast<double>(examples.size());
  for (int input = 0; input < kMostLookups; ++input) {
    double sum = 0;
    double squares = 0;
    for (const auto& example : examples) {
      sum += example.remoteness[input];
      squares += example.remoteness[input] * example.remoteness[input];
    }
    const double mean = sum / count;
    scales[input] = {static_cast<float>(mean),
                     static_cast<float>(std::sqrt(squares / count - mean * mean + 1))};
  }
  return scales;
}

// The slope of the error along one weight, and its recent history.
struct Slope {
  Floats gathered{};
  float mean = 0;
  float square = 1;

  void descend(float& weight, float rate) {
    float slope = 0;
    for (int lane = 0; lane < kLanes; ++lane) slope += gathered[lane];
    gathered = Floats{};
    mean += 0.1F * (slope - mean);
    square += 0.01F * (slope * slope + 1e-6F - square);
    if (slope != 0) weight -= rate * mean / std::sqrt(square);
  }
};

struct Slopes {
  std::array<std::array<Slope, kMostLookups + 1>, kUnits> units;
  std::array<Slope, kUnits> outputs;

  void gather(const DistanceModel& model, std::span<const Floats> inputs, Floats distance) {
    const Floats error = model(inputs) - distance;
    for (int unit = 0; unit < kUnits; ++unit) {
      Floats blame = error;
      if (unit > 0) {
        const Floats sum = DistanceModel::sum_of(model.units[unit], inputs);
        outputs[unit].gathered += error * larger(sum, Floats{});
        blame = sum > 0 ? error * model.outputs[unit] : Floats{};
      }
      for (size_t input = 0; input < inputs.size(); ++input) {
        units[unit][input].gathered += blame * inputs[input];
      }
      units[unit].back().gathered += blame;
    }
  }

  void descend(DistanceModel& model, float rate) {
    for (int unit = 0; unit < kUnits; ++unit) {
      outputs[unit].descend(model.outputs[unit], rate);
      for (int input = 0; input <= kMostLookups; ++input) {
        units[unit][input].descend(model.units[unit][input], rate);
      }
    }
  }
};

}  // namespace

DistanceModel fitted_model(std::span<const DistanceModel::Example> examples, size_t input_count) {
  Random random(1);
  DistanceModel model{};
  for (int unit = 1; unit < kUnits; ++unit) {
    for (float& weight : model.units[unit]) weight = random.fraction() - 0.5F;
    model.outputs[unit] = random.fraction() - 0.5F;
  }

  const auto scales = scales_of(examples);
  Slopes slopes;
  size_t next = 0;
  for (int step = 0; step < kSteps; ++step) {
    for (int vector = 0; vector < kVectorsPerStep; ++vector) {
      std::array<Floats, kMostLookups> inputs{};
      Floats distance{};
      for (int lane = 0; lane < kLanes; ++lane) {
        const auto& example = examples[next++ % examples.size()];
        for (size_t input = 0; input < input_count; ++input) {
          inputs[input][lane] = example.remoteness[input];
        }
        distance[lane] = example.distance;
      }
      for (size_t input = 0; input < input_count; ++input) {
        inputs[input] = (inputs[input] - scales[input].mean) / scales[input].spread;
      }
      slopes.gather(model, std::span(inputs).first(input_count), distance);
    }
    slopes.descend(model, kFirstRate * static_cast<float>(kSteps - step) / kSteps);
  }

  for (auto& weights : model.units) {  // so that the model takes its inputs unscaled
    for (size_t input = 0; input < input_count; ++input) {
      weights[input] /= scales[input].spread;
      weights.back() -= weights[input] * scales[input].mean;
    }
  }
  return model;
}

}  // namespace shortcube
