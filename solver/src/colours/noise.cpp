#include "colours/noise.hpp"

#include <algorithm>

namespace shortcube::colours {
namespace {

// Misses follow Student's t, whose long tails forgive the odd bad one.
constexpr double kDegrees = 5;
constexpr double kPeak = 0.0721;  // its density in three dimensions, at a unit covariance

constexpr double kTrustInCauses = 12;  // as much as in so many stickers of a colour's own

}  // namespace

Noise::Noise(const Palette& palette) { settle(palette, {}); }

Noise::Shapes Noise::shapes_at(const Rgb& levels) {
  Rgb by_factor{};
  Rgb by_addition{};
  Spread tint{};
  Spread grain{};
  for (int channel = 0; channel < kChannels; ++channel) {
    by_addition[channel] = std::exp(-levels[channel]);
    by_factor[channel] = 1 - kPedestal * by_addition[channel];
    tint[channel][channel] = 1;
    grain[channel][channel] = by_addition[channel] * by_addition[channel];
  }
  return {outer(by_factor), outer(by_addition), tint, grain};
}

Spread Noise::spread_of(const Shapes& shapes) const {
  Spread spread{};
  for (int cause = 0; cause < kCauses; ++cause) add(spread, shapes[cause], causes_[cause].value());
  return spread;
}

// Each cause is scaled by how large the misses are in its direction, against what it now predicts.
void Noise::learn(const Palette& palette, const std::array<Misses, kFaces>& misses) {
  std::array<double, kCauses> found{};
  std::array<double, kCauses> predicted{};
  for (int colour = 0; colour < kFaces; ++colour) {
    const Shapes shapes = shapes_at(palette[colour]);
    Spread sharpness = spread_of(shapes);
    invert(sharpness);
    const Spread scaled = sandwiched(sharpness, misses[colour].squares);
    for (int cause = 0; cause < kCauses; ++cause) {
      found[cause] += trace_of_product(shapes[cause], scaled);
      predicted[cause] += trace_of_product(shapes[cause], sharpness) * misses[colour].count;
    }
  }
  for (int cause = 0; cause < kCauses; ++cause) {
    const double size = causes_[cause].value();
    causes_[cause].learn(size * size * found[cause], size * predicted[cause]);
  }
  settle(palette, misses);
}

void Noise::settle(const Palette& palette, const std::array<Misses, kFaces>& misses) {
  surprise_ = 0;
  for (const Variance& cause : causes_) surprise_ += cause.surprise();
  for (int colour = 0; colour < kFaces; ++colour) {
    Spread common = spread_of(shapes_at(palette[colour]));
    const double total = kTrustInCauses + misses[colour].count;
    Spread& own = sharpness_[colour] = {};
    add(own, common, kTrustInCauses / total);
    add(own, misses[colour].squares, 1 / total);
    const double log_volume = invert(own);
    peak_[colour] = kPeak * std::exp(-log_volume / 2);
    const double mismatch = trace_of_product(common, own) - kChannels;
    surprise_ += kTrustInCauses / 2 * (mismatch + log_volume - invert(common));
  }
}

Rgb Noise::miss(const Sighting& reading, int colour, const Rgb& expected) const {
  const auto& [red, green, blue] = reading.levels;
  const Rgb seen{red - expected[0], green - expected[1], blue - expected[2]};
  Rgb miss = seen;
  for (int channel = 0; channel < kChannels; ++channel) {
    if (reading.is_clipped[channel]) miss[channel] = std::max(0.0, seen[channel]);
  }
  constexpr int kSweeps = 4;
  for (int step = 0; step < kSweeps * kChannels; ++step) {
    const int channel = step % kChannels;
    if (!reading.is_clipped[channel]) continue;
    const Rgb& row = sharpness_[colour][channel];
    miss[channel] = std::max(seen[channel], miss[channel] - dot(row, miss) / row[channel]);
  }
  return miss;
}

double Noise::weight(int colour, const Rgb& miss) const {
  return (kDegrees + kChannels) / (kDegrees + dot(miss, times(sharpness_[colour], miss)));
}

double Noise::density(int colour, const Rgb& miss) const {
  const double falloff = weight(colour, miss) * kDegrees / (kDegrees + kChannels);
  return peak_[colour] * std::pow(falloff, (kDegrees + kChannels) / 2);
}

}  // namespace shortcube::colours
