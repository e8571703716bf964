// From what a user gave as a state to a legal cube, or to the most helpful refusal.
#pragma once

#include <string_view>

#include "text/stickers.hpp"

namespace shortcube {

// `order` is that of the faces in the text, unless it is a net. Throws InputError, whose stickers
// are places in that order.
Stickers read_cube(std::string_view text, std::string_view order);

// Whether text that is no legal cube was meant as moves. A state with a wrong letter or two can
// also be read as moves, so it is the primes, amounts and brackets that tell.
bool looks_like_moves(std::string_view text);

}  // namespace shortcube
