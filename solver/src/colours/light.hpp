// If the stickers had these colours, how likely would the readings be?
//
// A reading is its colour, times its face's light, plus a haze, plus noise. The light has a
// brightness, a warmth, a greenness and a slope across the face. The six colours and the six lights
// are fitted together, by Gauss-Newton steps, and then integrated out (Laplace's approximation), so
// that a colouring gains nothing by needing odd light.
#pragma once

#include "colours/readings.hpp"

namespace shortcube::colours {

// Costs are negative natural logarithms of likelihoods: 3 more is 20 times less likely.
struct Fit {
  double cost;  // of the colouring as a whole
  Costs costs;  // of any colour on any sticker, in the light that was found
};

// The colouring must be named: see Readings::named.
Fit fit_light(const Readings& readings, const Colouring& colouring);

}  // namespace shortcube::colours
