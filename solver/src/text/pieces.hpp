// From stickers to pieces: which colour belongs to which face, and which piece is in which slot.
#pragma once

#include <string>
#include <vector>

#include "cube/cube7.hpp"
#include "text/stickers.hpp"

namespace shortcube {

// The letter of each Face's colour.
using Scheme = std::string;

// The stickers that show the piece in a slot, in an order that no turn changes. That order tells
// the two wings of an edge apart, and a corner from its mirror image. On a 3x3, ask for kHalves.
std::vector<int> stickers_in(Kind kind, int slot, int size);
std::string colours_in(const Stickers& stickers, Kind kind, int slot);

// The home slot of the piece with these colours in this order, or kSlots if there is none.
int home_of(const std::string& colours, Kind kind, const Scheme& scheme);

// The colours of the fixed centres, if it has them.
Scheme scheme_of_centres(const Stickers& stickers);

// The arrangement of the six `letters` in which most of the corners exist.
Scheme scheme_of_corners(const Stickers& stickers, Scheme letters);
int existing_corners(const Stickers& stickers, const Scheme& scheme);

// A 3x3 becomes a reduced 5x5; the pieces that other puzzles lack are solved.
// Check the stickers first (validity.hpp).
Cube7 pieces_of(const Stickers& stickers, const Scheme& scheme);

}  // namespace shortcube
