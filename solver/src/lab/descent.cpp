#include "lab/descent.hpp"

#include <cmath>

namespace shortcube::lab {
namespace {

constexpr int kSteps = 20'000;
constexpr int kVectorsPerStep = 192 / kLanes;
constexpr float kFirstRate = 0.02F;
constexpr float kDecay = 0.01F;  // keeps weights small when the duels come from few cubes
constexpr int kUnits = Estimate::kHidden + 1;
// Sets the model's unit: a node that is a move nearer is e^2.5, or 12, times as likely to win.
constexpr float kLogOddsPerMove = 2.5F;
constexpr float kLeastEstimate = 2;  // duels fix only differences, and a node holds no negative one

// Descent works best on inputs near 0 with a spread near 1.
struct Scale {
  float mean = 0;
  float spread = 1;
};

std::vector<Scale> scales_of(std::span<const Duel> duels, size_t input_count) {
  std::vector<Scale> scales;
  const auto count = static_cast<double>(duels.size());
  for (size_t input = 0; input < input_count; ++input) {
    double sum = 0;
    double squares = 0;
    for (const Duel& duel : duels) {
      sum += duel.rival.own[input];
      squares += duel.rival.own[input] * duel.rival.own[input];
    }
    const double mean = sum / count;
    scales.push_back({static_cast<float>(mean),
                      static_cast<float>(std::sqrt(squares / count - mean * mean + 1))});
  }
  return scales;
}

// The slope of the loss along one weight, and its recent history.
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
    if (slope != 0) weight -= rate * (mean / std::sqrt(square) + kDecay * weight);
  }
};

struct Slopes {
  std::array<std::array<Slope, kMostLookups + 1>, kUnits> units;
  std::array<Slope, kUnits> outputs;

  // `error` is the slope of the loss along the estimate for these inputs.
  void gather(const Estimate& model, std::span<const Floats> inputs, Floats error) {
    for (int unit = 0; unit < kUnits; ++unit) {
      Floats blame = error;
      if (unit > 0) {
        const Floats sum = model.units[unit].sum_of(inputs);
        outputs[unit].gathered += error * larger(sum, Floats{});
        blame = sum > 0 ? error * model.units[unit].output : Floats{};
      }
      for (size_t input = 0; input < inputs.size(); ++input) {
        units[unit][input].gathered += blame * inputs[input];
      }
      units[unit].back().gathered += blame;
    }
  }

  void descend(Estimate& model, float rate) {
    for (int unit = 0; unit < kUnits; ++unit) {
      outputs[unit].descend(model.units[unit].output, rate);
      units[unit].back().descend(model.units[unit].constant, rate);
      for (int input = 0; input < kMostLookups; ++input) {
        units[unit][input].descend(model.units[unit].weights[input], rate);
      }
    }
  }
};

// One side of eight duels.
class Side {
 public:
  explicit Side(std::span<const Scale> scales)
      : scales_(scales), own_(scales.size()), parent_(scales.size()) {}

  void set(int lane, const Contender& contender) {
    for (size_t input = 0; input < scales_.size(); ++input) {
      const auto [mean, spread] = scales_[input];
      own_[input][lane] = (static_cast<float>(contender.own[input]) - mean) / spread;
      parent_[input][lane] = (static_cast<float>(contender.parent[input]) - mean) / spread;
    }
    has_parent_[lane] = contender.has_parent ? 1 : 0;
    bonus_[lane] = contender.bonus;
  }

  Floats rank(const Estimate& model, Setback setback) {
    const Floats distance = model(own_);
    const Floats parent_distance = has_parent_ > 0 ? model(parent_) : Floats{} + kNoParent;
    penalty_ =
        setback.shortfall(distance, parent_distance) > 0 ? Floats{} + setback.penalty : Floats{};
    return setback.rank(distance, parent_distance) - bonus_;
  }

  void blame(const Estimate& model, Floats error, Slopes& slopes) const {
    slopes.gather(model, own_, error * (1 + penalty_));
    slopes.gather(model, parent_, -error * penalty_);
  }

 private:
  std::span<const Scale> scales_;
  std::vector<Floats> own_;
  std::vector<Floats> parent_;
  Floats has_parent_{};
  Floats bonus_{};
  Floats penalty_{};
};

Estimate for_plain_inputs(Estimate model, std::span<const Scale> scales) {
  for (auto& [output, constant, weights] : model.units) {
    for (size_t input = 0; input < scales.size(); ++input) {
      weights[input] /= scales[input].spread;
      constant -= weights[input] * scales[input].mean;
    }
  }
  return model;
}

Estimate kept_positive(Estimate model, std::span<const Duel> duels, size_t input_count) {
  float least = model({})[0];
  std::vector<Floats> inputs(input_count);
  for (const Duel& duel : duels) {
    for (size_t input = 0; input < input_count; ++input) {
      inputs[input][0] = duel.winner.own[input];
      inputs[input][1] = duel.rival.own[input];
    }
    const Floats distances = model(inputs);
    least = std::min({least, distances[0], distances[1]});
  }
  model.units[0].constant += kLeastEstimate - least;
  return model;
}

}  // namespace

Estimate fitted_estimate(std::span<const Duel> duels, size_t input_count, Setback setback) {
  Random random(1);
  Estimate model{};
  for (int unit = 1; unit < kUnits; ++unit) {
    for (size_t input = 0; input < input_count; ++input) {
      model.units[unit].weights[input] = random.fraction() - 0.5F;
    }
    model.units[unit].output = random.fraction() - 0.5F;
  }

  const std::vector<Scale> scales = scales_of(duels, input_count);
  Side winners(scales);
  Side rivals(scales);
  Slopes slopes;
  for (int step = 0; step < kSteps; ++step) {
    for (int vector = 0; vector < kVectorsPerStep; ++vector) {
      for (int lane = 0; lane < kLanes; ++lane) {
        const Duel& duel = duels[random.below(duels.size())];
        winners.set(lane, duel.winner);
        rivals.set(lane, duel.rival);
      }
      const Floats lead = rivals.rank(model, setback) - winners.rank(model, setback);
      Floats surprise{};
      for (int lane = 0; lane < kLanes; ++lane) {
        surprise[lane] = 1 / (1 + std::exp(kLogOddsPerMove * lead[lane]));
      }
      winners.blame(model, surprise, slopes);
      rivals.blame(model, -surprise, slopes);
    }
    slopes.descend(model, kFirstRate * static_cast<float>(kSteps - step) / kSteps);
  }
  return kept_positive(for_plain_inputs(model, scales), duels, input_count);
}

}  // namespace shortcube::lab
