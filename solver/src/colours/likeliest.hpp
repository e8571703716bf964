// From measured colours to the likeliest legal cube, and how sure that is.
//
// The light is found from a guess at the stickers' colours, and the colours from that light, in
// turn, until neither changes. Then the nearest rival cubes are each given a light of their own.
// One that does better takes over, and one that does nearly as well leaves its stickers in doubt.
#pragma once

#include <vector>

#include "colours/arrangements.hpp"
#include "colours/readings.hpp"

namespace shortcube::colours {

struct Likeliest {
  enum class Doubt {
    kNone,
    kRivalCube,         // another is about as likely
    kRivalArrangement,  // the faces could be put right in another way
    kNoCube,            // the readings suit no legal cube
    kNoColours,  // they do not even fall into six colours, and `cube` is only a guess at those
  };

  // Colours are numbered white, red, green, yellow, orange, blue, or the nearest to those.
  Colouring cube{};  // legal, with its faces put right
  Arrangement arrangement{};
  Doubt doubt = Doubt::kNone;
  std::vector<int> doubtful{};  // places as they were given
  // What the stickers look like, as given, if that is far likelier than any legal cube.
  Colouring as_seen{};
};

// At least one sticker must have been seen.
Likeliest likeliest_cube(const Samples& samples);

}  // namespace shortcube::colours
