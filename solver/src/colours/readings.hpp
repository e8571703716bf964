// What a camera or a sensor measured, on the scale in which it is judged.
//
// Light multiplies a colour, so we work in logarithms. A pedestal is added first, because in the
// dark it is the sensor's grain that counts: 2 against 8 is no difference.
#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "colours/assembly.hpp"
#include "colours/matrices.hpp"

namespace shortcube::colours {

using Samples = std::vector<std::optional<Rgb>>;  // 0 to 255; nothing for a sticker not seen
using Palette = std::array<Rgb, kFaces>;          // levels, by colour

constexpr double kPedestal = 25;

inline double level_of(double channel) { return std::log(channel + kPedestal); }

Colouring solved_colouring(size_t stickers);

struct Sighting {
  int sticker;
  int face;
  double across;  // from -1 at the face's left edge to 1 at its right
  double down;
  Rgb levels;
  std::array<bool, kChannels> is_clipped;  // so the true level may be higher
};

struct Readings {
  Readings(const Layout& layout, const Samples& samples);

  Palette means_of(const Colouring& colouring) const;
  // The same groups of stickers, each numbered after the colour of `usual` that it stands for.
  Colouring named(Colouring colouring) const;

  // Rough guesses that need no fit. Each fails on other cubes, so all are tried.
  std::vector<Costs> first_guesses() const;

  size_t stickers;
  std::vector<Sighting> seen;
  // White, red, green, yellow, orange and blue, with these readings' brightness and contrast.
  Palette usual{};
};

}  // namespace shortcube::colours
