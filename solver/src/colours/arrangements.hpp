// Faces that were shown turned or out of order, and the ways to put them right.
#pragma once

#include <array>
#include <vector>

#include "colours/assembly.hpp"

namespace shortcube::colours {

struct Arrangement {
  struct Placed {
    int given_as;
    int quarters;  // it is turned clockwise, after any mirroring
  };

  // For each sticker of the cube, its place as it was given.
  std::vector<int> sources(int size) const;
  // How unlikely so many slips are, as a cost.
  double surprise() const;

  std::array<Placed, kFaces> faces{{{kU, 0}, {kR, 0}, {kF, 0}, {kD, 0}, {kL, 0}, {kB, 0}}};
  bool is_mirrored = false;  // every face, left to right
};

struct Remedy {
  Arrangement arrangement;
  double surprise = 0;  // at its slips, and at a colour scheme that is not the usual one
  bool mirrors_the_usual_scheme = false;
};

// Other arrangements than the one given in which the stickers could make pieces that exist, the
// likeliest first. None is mirrored. `colouring` need only be nearly right; its colours are
// numbered as on the usual cube.
std::vector<Remedy> likely_remedies(const Layout& layout, const Colouring& colouring,
                                    const Costs& costs);

// The one that gives this one's mirror image. That is as legal, in the mirrored colour scheme.
Arrangement mirror_image(const Arrangement& arrangement, const Layout& layout,
                         const Colouring& colouring);

template <class BySticker>
BySticker rearranged(const BySticker& given, const std::vector<int>& sources) {
  BySticker result = given;
  for (size_t at = 0; at < sources.size(); ++at) result[at] = given[sources[at]];
  return result;
}

}  // namespace shortcube::colours
