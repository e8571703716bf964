// Cubes as SVG.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "text/stickers.hpp"

namespace shortcube::cli::svg {

// The pattern, with each % replaced by the next number.
std::string filled(std::string_view pattern, std::initializer_list<int> numbers);

// `attributes` are markup, and `words` are not.
std::string text(int x, int y, int height, std::string_view words,
                 std::string_view attributes = "");

// What the pictures below refer to: arrowheads, and a colour for each of this cube's letters.
std::string definitions(const Stickers& cube);

// The front, top and right, in a square of kCubeSide. Its top left and bottom right are empty.
// With a turn, the other layers are pale, and an arrow runs along those that turn.
constexpr int kCubeSide = 360;
std::string cube(const Stickers& stickers, const std::optional<Turn>& turn);

// All six faces with their names and letters: four faces wide, and three high.
constexpr int kNetFaceSide = 280;
std::string net(const Stickers& stickers);

std::string_view side_name(Face face);

}  // namespace shortcube::cli::svg
