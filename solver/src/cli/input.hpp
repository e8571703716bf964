// One cube on standard input. Little more than kMaxInputBytes of it is ever held.
#pragma once

#include <string>

namespace shortcube::cli {

// All of it. A caller that has sent a whole state need not close the pipe, and one who types need
// never press Ctrl-D.
std::string read_cube_text(const std::string& face_order, bool typed);

}  // namespace shortcube::cli
