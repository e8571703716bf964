// States as people type, scan and draw them.
#pragma once

#include <string>
#include <string_view>

#include "text/stickers.hpp"

namespace shortcube {

// Reads a cube's worth of letters, in either case, or digits: face after face, or as a net.
// Throws InputError. Whether the stickers make a cube is for validity.hpp to say.
Stickers read_stickers(std::string_view text);
bool is_net(std::string_view text);

// Of plain text. A remark begins with #.
bool is_blank_or_remark(std::string_view line);

// U above F, the row L F R B, and D below F. `coloured` adds a terminal's colour codes.
std::string net_of(const Stickers& stickers, bool coloured);

}  // namespace shortcube
