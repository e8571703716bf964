#include "text/unknowns.hpp"

#include <algorithm>

#include "colours/assembly.hpp"
#include "shortcube/shortcube.hpp"
#include "text/state.hpp"
#include "text/validity.hpp"

namespace shortcube {
namespace {

// Those in use, and then those that a colour with no known sticker would most likely have.
Scheme letters_for(const Stickers& stickers) {
  Scheme letters = commonest_letters(stickers);
  for (const std::string_view alphabet : {"URFDLB", "WRGYOB", "012345", "123456", ""}) {
    if (!alphabet.empty() && letters.find_first_not_of(alphabet) != Scheme::npos) continue;
    for (const char letter : alphabet.empty() ? kFaceLetters : alphabet) {
      if (letters.size() < kFaces && letters.find(letter) == Scheme::npos) letters += letter;
    }
  }
  return letters;
}

}  // namespace

// Each known sticker that a cube does not match costs 1.
Stickers filled_in(const Stickers& stickers) {
  const Scheme letters = letters_for(stickers);
  const colours::Layout layout(size_of(stickers));
  colours::Costs costs(stickers.size());
  for (size_t at = 0; at < stickers.size(); ++at) {
    for (int colour = 0; colour < kFaces; ++colour) {
      costs[at][colour] = stickers[at] == kUnknown || stickers[at] == letters[colour] ? 0 : 1;
    }
  }
  const std::vector<colours::FaceColours> schemes =
      likely_schemes(layout, costs, colours::kEveryScheme);
  const colours::Assembly best = cheapest_cube(layout, costs, schemes);
  std::vector<colours::Assembly> equals = rivals_of(best, layout, costs, schemes, 0.5);
  if (best.cost == 0 && equals.empty()) {
    Stickers cube = best.colouring;
    for (char& colour : cube) colour = letters[colour];
    return cube;
  }

  equals.push_back(best);
  std::vector<int> places;
  for (int at = 0; at < std::ssize(stickers); ++at) {
    const auto is_to_blame = [&](const colours::Assembly& cube) {
      if (best.cost > 0) return costs[at][cube.colouring[at]] > 0;
      return cube.colouring[at] != best.colouring[at];
    };
    if (std::ranges::any_of(equals, is_to_blame)) places.push_back(at);
  }
  const std::string advice = ": look at " + sticker_names(places, layout.size);
  if (best.cost > 0) {
    throw InputError("no-cube-fits", "no cube fits the known stickers" + advice, places);
  }
  throw InputError("unknown-stickers", "unknown stickers: more than one cube fits" + advice,
                   places);
}

}  // namespace shortcube
