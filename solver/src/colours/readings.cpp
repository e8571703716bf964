#include "colours/readings.hpp"

#include <algorithm>

namespace shortcube::colours {
namespace {

constexpr double kClipped = 250;  // cameras stop a little short of 255
constexpr std::array<Rgb, kFaces> kUsualColours{
    {{215, 220, 225}, {160, 25, 25}, {35, 150, 75}, {205, 200, 50}, {230, 80, 25}, {20, 70, 170}}};

// Light changes a colour's brightness far more than its hue.
double rough_distance(const Rgb& a, const Rgb& b) {
  const Rgb gap{a[0] - b[0], a[1] - b[1], a[2] - b[2]};
  const double brighter = gap[0] + gap[1] + gap[2];
  return dot(gap, gap) - 0.7 * brighter * brighter / kChannels;
}

struct Moments {
  double count = 0;
  Rgb sum{};
  Rgb squares{};

  void add(const Rgb& levels) {
    ++count;
    for (int channel = 0; channel < kChannels; ++channel) {
      sum[channel] += levels[channel];
      squares[channel] += levels[channel] * levels[channel];
    }
  }
  double mean(int channel) const { return sum[channel] / count; }
  double deviation(int channel) const {
    return std::sqrt(std::max(0.0, squares[channel] / count - mean(channel) * mean(channel)));
  }
};

Costs distances_to(const Palette& palette, const std::vector<Sighting>& seen, size_t stickers) {
  Costs costs(stickers);
  for (const Sighting& reading : seen) {
    for (int colour = 0; colour < kFaces; ++colour) {
      costs[reading.sticker][colour] = rough_distance(reading.levels, palette[colour]);
    }
  }
  return costs;
}

// As if every face showed much the same mix of colours.
std::vector<Sighting> with_faces_levelled(std::vector<Sighting> seen) {
  constexpr double kShareDueToLight = 0.7;
  Moments all;
  std::array<Moments, kFaces> faces;
  for (const Sighting& reading : seen) {
    all.add(reading.levels);
    faces[reading.face].add(reading.levels);
  }
  for (Sighting& reading : seen) {
    for (int channel = 0; channel < kChannels; ++channel) {
      reading.levels[channel] -=
          kShareDueToLight * (faces[reading.face].mean(channel) - all.mean(channel));
    }
  }
  return seen;
}

// Each is the reading that is farthest from those before it. It assumes nothing of the colours.
Palette far_apart(const std::vector<Sighting>& seen) {
  Palette palette{seen.front().levels};
  for (int colour = 1; colour < kFaces; ++colour) {
    double farthest = -1;
    for (const Sighting& reading : seen) {
      double nearest = kImpossible;
      for (int before = 0; before < colour; ++before) {
        nearest = std::min(nearest, rough_distance(reading.levels, palette[before]));
      }
      if (nearest > farthest) palette[colour] = reading.levels;
      farthest = std::max(farthest, nearest);
    }
  }
  return palette;
}

}  // namespace

Colouring solved_colouring(size_t stickers) {
  Colouring solved;
  for (char face = 0; face < kFaces; ++face) solved.append(stickers / kFaces, face);
  return solved;
}

Readings::Readings(const Layout& layout, const Samples& samples) : stickers(samples.size()) {
  const auto from_middle = [&](int place) { return (2.0 * place + 1) / layout.size - 1; };
  Moments measured;
  for (int sticker = 0; sticker < std::ssize(samples); ++sticker) {
    if (!samples[sticker]) continue;
    const auto [red, green, blue] = *samples[sticker];
    seen.push_back({sticker,
                    layout.face_of(sticker),
                    from_middle(sticker % layout.size),
                    from_middle(sticker % layout.area / layout.size),
                    {level_of(red), level_of(green), level_of(blue)},
                    {red >= kClipped, green >= kClipped, blue >= kClipped}});
    measured.add(seen.back().levels);
  }

  // A cube shows each colour equally often, so its average says how the camera sees them.
  Moments plain;
  for (int colour = 0; colour < kFaces; ++colour) {
    const auto [red, green, blue] = kUsualColours[colour];
    usual[colour] = {level_of(red), level_of(green), level_of(blue)};
    plain.add(usual[colour]);
  }
  for (Rgb& levels : usual) {
    for (int channel = 0; channel < kChannels; ++channel) {
      const double contrast = measured.deviation(channel) / plain.deviation(channel);
      levels[channel] = measured.mean(channel) + contrast * (levels[channel] - plain.mean(channel));
    }
  }
}

Palette Readings::means_of(const Colouring& colouring) const {
  std::array<Moments, kFaces> colours;
  for (const Sighting& reading : seen) colours[colouring[reading.sticker]].add(reading.levels);
  Palette means = usual;
  for (int colour = 0; colour < kFaces; ++colour) {
    const Moments& own = colours[colour];
    if (own.count > 0) means[colour] = {own.mean(0), own.mean(1), own.mean(2)};
  }
  return means;
}

Colouring Readings::named(Colouring colouring) const {
  const Palette palette = means_of(colouring);
  Square<kFaces> distances{};
  for (int colour = 0; colour < kFaces; ++colour) {
    for (int name = 0; name < kFaces; ++name) {
      distances[colour][name] = rough_distance(palette[colour], usual[name]);
    }
  }
  FaceColours names{0, 1, 2, 3, 4, 5};
  FaceColours best = names;
  double least = kImpossible;
  do {
    double sum = 0;
    for (int colour = 0; colour < kFaces; ++colour) sum += distances[colour][names[colour]];
    if (sum < least) best = names;
    least = std::min(least, sum);
  } while (std::next_permutation(names.begin(), names.end()));
  for (char& colour : colouring) colour = best[colour];
  return colouring;
}

std::vector<Costs> Readings::first_guesses() const {
  return {distances_to(usual, seen, stickers),
          distances_to(usual, with_faces_levelled(seen), stickers),
          distances_to(far_apart(seen), seen, stickers),
          distances_to(means_of(solved_colouring(stickers)), seen, stickers)};
}

}  // namespace shortcube::colours
