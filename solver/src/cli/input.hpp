// Standard input, of which no more than kMaxInputBytes + 1 are ever held.
#pragma once

#include <optional>
#include <string>

namespace shortcube::cli {

// All of it. A caller that sends a 5x5 and a line feed need not close the pipe.
std::string read_cube_text();

// The next line, or nothing at the end.
std::optional<std::string> read_line();

}  // namespace shortcube::cli
