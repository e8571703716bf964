#include "colours/light.hpp"

#include <algorithm>
#include <numbers>

#include "colours/noise.hpp"

namespace shortcube::colours {
namespace {

enum LightTerm : uint8_t { kBrightness, kWarmth, kGreenness, kSlopeAcross, kSlopeDown, kHaze };
constexpr int kLightTerms = 6;
constexpr int kFirstColourTerm = kFaces * kLightTerms;
constexpr int kTerms = kFirstColourTerm + kFaces * kChannels;
constexpr int kTermsOfAReading = kLightTerms + kChannels;

constexpr Rgb kWarm{1, 0, -1};
constexpr Rgb kGreen{-0.5, 1, -0.5};
constexpr int kFitSteps = 6;
constexpr int kTrustingSteps = 2;              // before any reading is taken to be spoilt
constexpr double kColourVariance = 0.4 * 0.4;  // about the usual one: it is only a hint

// A finger, a logo or a shadow can make a sticker read as anything, and glare washes it out.
constexpr double kSpoiltDensity = 0.003 / 14;  // their share, over the volume of all levels
constexpr double kMostGlare = 0.75;            // of the way to white
constexpr double kGlareVariance = 0.1 * 0.1;   // about that line
constexpr double kGlareDensity = 0.015 / (2 * std::numbers::pi * kGlareVariance);

class LightFit {
 public:
  LightFit(const Readings& readings, const Colouring& colouring)
      : readings_(readings),
        colouring_(colouring),
        palette_(readings.means_of(colouring)),
        noise_(palette_),
        trust_(readings.stickers, 1) {}

  Fit run() {
    for (int step = 0; step < kFitSteps; ++step) {
      improve(step > 0);
      if (step >= kTrustingSteps) judge_readings();
      learn_variances();
    }
    Fit fit{noise_.surprise() + log_sharpness_ / 2, Costs(readings_.stickers)};
    for (const Sighting& reading : readings_.seen) {
      const Rgb gain = gain_at(reading);
      for (int colour = 0; colour < kFaces; ++colour) {
        fit.costs[reading.sticker][colour] = cost_as(colour, reading, gain);
      }
    }
    fit.cost += cost_of(colouring_, fit.costs);
    for (const Variance& variance : variances_) fit.cost += variance.surprise();
    for (int term = 0; term < kTerms; ++term) {
      const double variance = variance_of(term);
      fit.cost += (oddity_of(term) * oddity_of(term) / variance + std::log(variance)) / 2;
    }
    return fit;
  }

 private:
  // How a reading's levels change with each term that it depends on.
  struct Slopes {
    std::array<int, kTermsOfAReading> terms;
    std::array<Rgb, kTermsOfAReading> levels;
  };

  double variance_of(int term) const {
    return term < kFirstColourTerm ? variances_[term % kLightTerms].value() : kColourVariance;
  }

  // How far the term is from what it usually is.
  double oddity_of(int term) const {
    if (term < kFirstColourTerm) return lights_[term / kLightTerms][term % kLightTerms];
    const int colour = (term - kFirstColourTerm) / kChannels;
    return palette_[colour][term % kChannels] - readings_.usual[colour][term % kChannels];
  }

  Rgb gain_at(const Sighting& reading) const {
    const auto& light = lights_[reading.face];
    const double brightness = light[kBrightness] + light[kSlopeAcross] * reading.across +
                              light[kSlopeDown] * reading.down;
    Rgb gain{};
    for (int at = 0; at < kChannels; ++at) {
      gain[at] = std::exp(brightness + light[kWarmth] * kWarm[at] + light[kGreenness] * kGreen[at]);
    }
    return gain;
  }

  // With the pedestal.
  Rgb channels_as(int colour, const Sighting& reading, const Rgb& gain) const {
    Rgb channels{};
    for (int at = 0; at < kChannels; ++at) {
      const double lit = plain_[colour][at] * gain[at] + lights_[reading.face][kHaze];
      channels[at] = kPedestal + std::max(lit, -kPedestal / 2);
    }
    return channels;
  }

  static Rgb logarithms(const Rgb& channels) {
    return {std::log(channels[0]), std::log(channels[1]), std::log(channels[2])};
  }

  Rgb miss_of(const Sighting& reading, Slopes& slopes) const {
    const uint8_t colour = colouring_[reading.sticker];
    const Rgb gain = gain_at(reading);
    const Rgb channels = channels_as(colour, reading, gain);
    slopes = {};
    for (int term = 0; term < kLightTerms; ++term) {
      slopes.terms[term] = reading.face * kLightTerms + term;
    }
    for (int at = 0; at < kChannels; ++at) {
      const double lit = plain_[colour][at] * gain[at] / channels[at];
      slopes.levels[kBrightness][at] = lit;
      slopes.levels[kWarmth][at] = lit * kWarm[at];
      slopes.levels[kGreenness][at] = lit * kGreen[at];
      slopes.levels[kSlopeAcross][at] = lit * reading.across;
      slopes.levels[kSlopeDown][at] = lit * reading.down;
      slopes.levels[kHaze][at] = 1 / channels[at];
      slopes.terms[kLightTerms + at] = kFirstColourTerm + colour * kChannels + at;
      slopes.levels[kLightTerms + at][at] = lit + kPedestal * gain[at] / channels[at];
    }
    return noise_.miss(reading, colour, logarithms(channels));
  }

  // At first every miss is large, so none can be called wild.
  void improve(bool discounts_wild_misses) {
    update_plain();
    std::array<double, kTerms> pull{};
    doubt_ = {};
    for (int term = 0; term < kTerms; ++term) {
      doubt_[term][term] = 1 / variance_of(term);
      pull[term] = -oddity_of(term) / variance_of(term);
    }
    Slopes slopes{};
    for (const Sighting& reading : readings_.seen) {
      const uint8_t colour = colouring_[reading.sticker];
      const Rgb miss = miss_of(reading, slopes);
      const double weight =
          discounts_wild_misses ? trust_[reading.sticker] * noise_.weight(colour, miss) : 1;
      for (int row = 0; row < kTermsOfAReading; ++row) {
        const Rgb sharp = times(noise_.sharpness(colour), slopes.levels[row]);
        pull[slopes.terms[row]] += weight * dot(sharp, miss);
        for (int column = 0; column < kTermsOfAReading; ++column) {
          doubt_[slopes.terms[row]][slopes.terms[column]] +=
              weight * dot(sharp, slopes.levels[column]);
        }
      }
    }
    log_sharpness_ = invert(doubt_);
    for (int term = 0; term < kTerms; ++term) {
      double step = 0;
      for (int other = 0; other < kTerms; ++other) step += doubt_[term][other] * pull[other];
      if (term < kFirstColourTerm) {
        lights_[term / kLightTerms][term % kLightTerms] += step;
      } else {
        palette_[(term - kFirstColourTerm) / kChannels][term % kChannels] += step;
      }
    }
    update_plain();
  }

  void update_plain() {
    for (int colour = 0; colour < kFaces; ++colour) {
      for (int at = 0; at < kChannels; ++at) {
        plain_[colour][at] = std::exp(palette_[colour][at]) - kPedestal;
      }
    }
  }

  // A fit always makes the misses look too small. Its own doubt is added to make up for that.
  void learn_variances() {
    std::array<Noise::Misses, kFaces> misses;
    Slopes slopes{};
    for (const Sighting& reading : readings_.seen) {
      const uint8_t colour = colouring_[reading.sticker];
      const Rgb miss = miss_of(reading, slopes);
      Spread squares = outer(miss);
      for (int row = 0; row < kTermsOfAReading; ++row) {
        Rgb doubt{};
        for (int column = 0; column < kTermsOfAReading; ++column) {
          const double shared = doubt_[slopes.terms[row]][slopes.terms[column]];
          for (int at = 0; at < kChannels; ++at) doubt[at] += shared * slopes.levels[column][at];
        }
        for (int at = 0; at < kChannels * kChannels; ++at) {
          squares[at / kChannels][at % kChannels] +=
              slopes.levels[row][at / kChannels] * doubt[at % kChannels];
        }
      }
      add(misses[colour].squares, squares, trust_[reading.sticker] * noise_.weight(colour, miss));
      misses[colour].count += trust_[reading.sticker];
    }
    noise_.learn(palette_, misses);
    for (int kind = 0; kind < kLightTerms; ++kind) {
      double squares = 0;
      for (int term = kind; term < kFirstColourTerm; term += kLightTerms) {
        squares += oddity_of(term) * oddity_of(term) + doubt_[term][term];
      }
      variances_[kind].learn(squares, kFaces);
    }
  }

  // Of a reading that is not an ordinary one of a colour with these channels.
  static double density_if_spoilt(const Sighting& reading, const Rgb& channels) {
    constexpr double kWhite = 255 + kPedestal;
    Rgb to_white{};  // both in proportion to what was seen
    Rgb to_seen{};
    for (int at = 0; at < kChannels; ++at) {
      const double seen = std::exp(reading.levels[at]);
      const double expected = std::min(channels[at], kWhite - 1);
      to_white[at] = (kWhite - expected) / seen;
      to_seen[at] = 1 - expected / seen;
    }
    const double glare =
        std::clamp(dot(to_seen, to_white) / dot(to_white, to_white), 0.0, kMostGlare);
    Rgb miss{};
    for (int at = 0; at < kChannels; ++at)
      miss[at] = std::log(1 - to_seen[at] + glare * to_white[at]);
    return kSpoiltDensity + kGlareDensity * std::exp(-dot(miss, miss) / (2 * kGlareVariance));
  }

  double cost_as(int colour, const Sighting& reading, const Rgb& gain) const {
    const Rgb channels = channels_as(colour, reading, gain);
    const Rgb miss = noise_.miss(reading, colour, logarithms(channels));
    return -std::log(noise_.density(colour, miss) + density_if_spoilt(reading, channels));
  }

  // A spoilt reading says nothing of the light, or of the noise.
  void judge_readings() {
    for (const Sighting& reading : readings_.seen) {
      const uint8_t colour = colouring_[reading.sticker];
      const Rgb channels = channels_as(colour, reading, gain_at(reading));
      const double density =
          noise_.density(colour, noise_.miss(reading, colour, logarithms(channels)));
      trust_[reading.sticker] = density / (density + density_if_spoilt(reading, channels));
    }
  }

  const Readings& readings_;
  const Colouring& colouring_;
  Palette palette_;
  Palette plain_{};  // the same colours from 0 to 255
  std::array<std::array<double, kLightTerms>, kFaces> lights_{};
  std::array<Variance, kLightTerms> variances_{Variance(0.2),  Variance(0.06), Variance(0.03),
                                               Variance(0.07), Variance(0.07), Variance(4)};
  Noise noise_;
  std::vector<double> trust_;  // by sticker: the chance that it is not spoilt
  Square<kTerms> doubt_{};     // the covariance of the terms
  double log_sharpness_ = 0;   // the determinant of its inverse
};

}  // namespace

Fit fit_light(const Readings& readings, const Colouring& colouring) {
  return LightFit(readings, colouring).run();
}

}  // namespace shortcube::colours
