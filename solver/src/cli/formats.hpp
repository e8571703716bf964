// Answers as they are printed for people.
#pragma once

#include <string>

#include "json/json.hpp"

namespace shortcube::cli {

// Of an answer or a stage: "1 move", "58 moves".
std::string counted_moves(const Json& counted);

// It ends with a line feed.
std::string explained(const Json& answer, bool coloured);

}  // namespace shortcube::cli
