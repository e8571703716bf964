// How stickers of one colour differ, once their face's light is allowed for.
//
// Cameras differ: one varies in brightness and keeps the hue, another does the opposite. So the
// sizes of four causes are learnt from all the stickers, and then each colour departs from them as
// far as its own stickers insist.
#pragma once

#include <array>

#include "colours/readings.hpp"

namespace shortcube::colours {

// A variance that is learnt from the readings, and is drawn towards its usual value as if by a few
// more of them.
class Variance {
 public:
  explicit Variance(double deviation) : usual_(deviation * deviation), value_(usual_) {}

  double value() const { return value_; }
  void learn(double squares, double count) {
    value_ = (kTrust * usual_ + squares) / (kTrust + count);
  }
  double surprise() const { return kTrust / 2 * (usual_ / value_ - std::log(usual_ / value_) - 1); }

 private:
  static constexpr double kTrust = 1;

  double usual_;
  double value_;
};

class Noise {
 public:
  struct Misses {  // of the stickers of one colour
    Spread squares{};
    double count = 0;
  };

  explicit Noise(const Palette& palette);
  void learn(const Palette& palette, const std::array<Misses, kFaces>& misses);

  const Spread& sharpness(int colour) const { return sharpness_[colour]; }  // inverse covariance

  // The reading less what was expected. A clipped channel is taken to be as high as suits best.
  Rgb miss(const Sighting& reading, int colour, const Rgb& expected) const;
  // How much a fit should heed such a miss: about 1, but next to nothing for a wild one.
  double weight(int colour, const Rgb& miss) const;
  double density(int colour, const Rgb& miss) const;
  double surprise() const { return surprise_; }  // at what was learnt

 private:
  static constexpr int kCauses = 4;
  using Shapes = std::array<Spread, kCauses>;

  static Shapes shapes_at(const Rgb& levels);
  Spread spread_of(const Shapes& shapes) const;
  void settle(const Palette& palette, const std::array<Misses, kFaces>& misses);

  // Shade multiplies every channel and sheen adds to each; tint and grain do so to each alone.
  std::array<Variance, kCauses> causes_{Variance(0.08), Variance(3), Variance(0.025), Variance(3)};
  std::array<Spread, kFaces> sharpness_{};
  std::array<double, kFaces> peak_{};  // the density of no miss
  double surprise_ = 0;
};

}  // namespace shortcube::colours
