// Answers as they are printed.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "shortcube/shortcube.hpp"

namespace shortcube::cli {

// "1 move", "58 moves".
std::string counted_moves(int count);
std::string with_two_decimals(double number);

// This and the JSON below end with a line feed.
std::string explained(const std::string& state, const Answer& answer, bool coloured);

// `line` is the cube's place in a batch.
std::string answer_json(const std::string& state, const Answer& answer, double seconds,
                        std::optional<size_t> line = {});
std::string error_json(std::string_view message, size_t line);

}  // namespace shortcube::cli
