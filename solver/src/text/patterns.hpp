// Well-known patterns, by name.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace shortcube {

// The moves that make it of a solved cube. Case, spaces and hyphens in the name do not matter.
std::optional<std::string_view> pattern_moves(std::string_view name, int size);

std::string pattern_names();  // separated by commas

}  // namespace shortcube
