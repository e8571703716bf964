// Answers as they are printed for people.
#pragma once

#include <string>

#include "shortcube/shortcube.hpp"

namespace shortcube::cli {

// "1 move", "58 moves".
std::string counted_moves(int count);
std::string with_two_decimals(double number);

// It ends with a line feed.
std::string explained(const std::string& state, const Answer& answer, bool coloured);

}  // namespace shortcube::cli
