#include "text/patterns.hpp"

#include <array>

#include "text/characters.hpp"

namespace shortcube {
namespace {

struct Pattern {
  std::string_view name;
  std::string_view moves;  // outer turns, so a larger cube shows the 3x3's pattern, stretched
};

constexpr auto kPatterns = std::to_array<Pattern>({
    {"anaconda", "L U B' U' R L' B R' F B' D R D' F'"},
    {"checkerboard", "R2 L2 U2 D2 F2 B2"},
    {"crosses", "U F B' L2 U2 L2 F' B U2 L2 U"},
    {"cube-in-cube", "F L F U' R U F2 L2 U' L' B D' B' L2 U"},
    {"cube-in-cube-in-cube", "U' L' U' F' R2 B' R F U B2 U B' L U' F U R F'"},
    {"four-spots", "F2 B2 U D' R2 L2 U D'"},
    {"python", "F2 R' B' U R' L F' L F' B D' R B L2"},
    {"six-spots", "U D' R L' F B' U D'"},
    {"six-ts", "F2 R2 U2 F' B D2 L2 F B"},
    {"stripes", "F U F R L2 B D' R D2 L D' B R2 L F U F"},
    {"superflip", "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"},
    {"tetris", "L R F B U' D' L' R'"},
});

// No even cube has a true one on all its faces.
constexpr std::string_view kCheckerboardOfFive = "2R2 2L2 2U2 2D2 2F2 2B2";
constexpr std::string_view kCheckerboardOfSeven = "2R2 M2 2L2 2U2 E2 2D2 2F2 S2 2B2";

std::string spelling(std::string_view name) {
  std::string letters = in_capitals(plain(name));
  std::erase_if(letters, [](char next) { return !is_letter_or_digit(next); });
  return letters;
}

}  // namespace

std::optional<std::string_view> pattern_moves(std::string_view name, int size) {
  const std::string wanted = spelling(name);
  if (wanted == "CHECKERBOARD" && size == 5) return kCheckerboardOfFive;
  if (wanted == "CHECKERBOARD" && size == 7) return kCheckerboardOfSeven;
  for (const Pattern& pattern : kPatterns) {
    if (spelling(pattern.name) == wanted) return pattern.moves;
  }
  return std::nullopt;
}

std::string pattern_names() {
  std::string names;
  for (const Pattern& pattern : kPatterns)
    names.append(names.empty() ? "" : ", ").append(pattern.name);
  return names;
}

}  // namespace shortcube
