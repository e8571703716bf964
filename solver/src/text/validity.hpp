// Whether turning could have made these stickers, and if not, where to look.
//
// Seen from its fixed centres, a cube is legal when it has every piece once and:
//   - the corners' twists add up to whole turns;
//   - an even number of middle edges are flipped;
//   - the corners and the middle edges are permuted with the same parity.
// Nothing else binds. Two wings can swap alone, because the two centres that swap with them may be
// of one colour. A wing cannot flip: it would look like its twin, which then appears twice.
#pragma once

#include "shortcube/shortcube.hpp"
#include "text/pieces.hpp"

namespace shortcube {

// The colour scheme of a legal cube. For any other, throws InputError naming the cause.
Scheme check_cube(const Stickers& stickers);

// Whether every piece is there, so that the cube may well have been put together wrongly.
bool is_fault_of_assembly(const InputError& fault);

// Those of the known stickers, the commonest first. Throws InputError if there is a seventh.
Scheme commonest_letters(const Stickers& stickers);

}  // namespace shortcube
