// States as people type, scan and draw them.
#pragma once

#include <string>
#include <string_view>

#include "text/stickers.hpp"

namespace shortcube {

// Reads a cube's worth of letters, in either case, face after face or laid out as a net.
// Throws InputError. Whether the stickers make a cube is for validity.hpp to say.
Stickers read_stickers(std::string_view text);

// U above F, the row L F R B, and D below F. `coloured` adds a terminal's colour codes.
std::string net_of(const Stickers& stickers, bool coloured);

}  // namespace shortcube
