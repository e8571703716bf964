// From what a user gave as a state to a legal cube, or to the most helpful refusal.
#pragma once

#include <string_view>

#include "shortcube/shortcube.hpp"
#include "text/stickers.hpp"

namespace shortcube {

// An order of faces, in capitals. Throws InputError unless it has each of URFDLB once.
std::string checked_order(const std::string& text);

// In any form of docs/states.md. `order` is that of the faces in the text, unless it is a net or
// names them. Throws InputError, whose stickers are places in that order.
CubeReading read_cube(std::string_view text, std::string_view order);

// Whether more of it would make no difference, to a reader that cannot wait for the input to end.
bool is_whole_state(std::string_view text, std::string_view order);

// Whether text that is no legal cube was meant as moves. A state with a wrong letter or two can
// also be read as moves, so it is the primes, amounts and brackets that tell.
bool looks_like_moves(std::string_view text);

}  // namespace shortcube
