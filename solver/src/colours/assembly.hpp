// Given what each colour would cost on each sticker, the cheapest legal cube and its nearest
// rivals. Whole pieces are placed, each once, with twists, flips and parity that turning can make.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "colours/matching.hpp"
#include "colours/orbits.hpp"

namespace shortcube::colours {

using Colouring = std::string;                          // a colour, 0 to 5, for each sticker
using Costs = std::vector<std::array<double, kFaces>>;  // by sticker, then colour
using FaceColours = std::array<char, kFaces>;           // a colour scheme: the colour of each Face

struct Assembly {
  double cost = kImpossible;
  Colouring colouring;
  FaceColours scheme{};
};

constexpr size_t kEveryScheme = 720;

// The `most` colour schemes that the fixed centres suit best, or else the corners; the best first.
std::vector<FaceColours> likely_schemes(const Layout& layout, const Costs& costs, size_t most);

// If every legal cube is far dearer than an even share of the colours, only the first scheme
// counts.
Assembly cheapest_cube(const Layout& layout, const Costs& costs,
                       const std::vector<FaceColours>& schemes);

// For each sticker, the cheapest cube in which it has another colour, and the cheapest in each
// other scheme. Only those within `slack` of the best; each once, and the cheapest first.
std::vector<Assembly> rivals_of(const Assembly& best, const Layout& layout, const Costs& costs,
                                const std::vector<FaceColours>& schemes, double slack);

// Asks only that each kind of sticker shows each colour equally often. That holds however the faces
// were turned or ordered, and whatever was done to the pieces.
Colouring cheapest_even_share(const Layout& layout, const Costs& costs);

// One for each of the 30 that differ however the cube is held.
const std::vector<FaceColours>& distinct_schemes();

PieceCosts piece_costs(const Layout& layout, const Orbit& orbit, const Costs& costs,
                       const FaceColours& scheme);
double cost_of(const Colouring& colouring, const Costs& costs);

}  // namespace shortcube::colours
