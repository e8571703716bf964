#include "text/state.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "shortcube/shortcube.hpp"
#include "text/characters.hpp"

namespace shortcube {
namespace {

constexpr std::string_view kSeparators = " \n,;|/\"'[]";

// The stickers on each line of the net.
std::vector<std::vector<int>> net_lines(int size) {
  std::vector<std::vector<int>> lines;
  for (const std::vector<Face>& band : {std::vector{kU}, {kL, kF, kR, kB}, std::vector{kD}}) {
    for (int row = 0; row < size; ++row) {
      lines.emplace_back();
      for (const Face face : band) {
        for (int column = 0; column < size; ++column) {
          lines.back().push_back((face * size + row) * size + column);
        }
      }
    }
  }
  return lines;
}

// The letters, in capitals, and the digits of each line that has any.
std::vector<std::string> letter_lines(std::string_view text) {
  const std::string clean = plain(text);
  std::vector<std::string> lines;
  size_t count = 0;
  for (const std::string_view line : parts_of(clean, "\n")) {
    if (is_blank_or_remark(line)) continue;
    std::string letters;
    for (const char next : line) {
      if (is_letter_or_digit(next)) {
        letters += next;
        ++count;
      } else if (kSeparators.find(next) == std::string_view::npos) {
        throw InputError("unknown-letter", "unknown letter " + shown({&next, 1}) + " after " +
                                               std::to_string(count) +
                                               " stickers: colours are A to Z or 0 to 9");
      }
    }
    if (!letters.empty()) lines.push_back(in_capitals(letters));
  }
  return lines;
}

bool are_a_net(const std::vector<std::string>& lines) {
  const auto same_length = [](const auto& a, const auto& b) { return a.size() == b.size(); };
  return std::ranges::any_of(Puzzle::all(), [&](const Puzzle& puzzle) {
    return std::ranges::equal(lines, net_lines(puzzle.size), same_length);
  });
}

std::string painted(char letter) {
  struct Paint {
    std::string_view letters;  // the face, and the colour that it usually has
    std::string_view code;     // among a terminal's 256 colours
  };
  constexpr std::array<Paint, kFaces> kPaints{
      {{"UW", "231"}, {"R", "196"}, {"FG", "40"}, {"DY", "226"}, {"LO", "208"}, {"B", "33"}}};
  for (const auto& [letters, code] : kPaints) {
    if (letters.find(letter) == std::string_view::npos) continue;
    return std::string("\033[30;48;5;").append(code) + 'm' + letter + " \033[0m";
  }
  return {letter, ' '};
}

}  // namespace

bool is_blank_or_remark(std::string_view line) {
  const size_t start = line.find_first_not_of(" \n");
  return start == std::string_view::npos || line[start] == '#';
}

bool is_net(std::string_view text) { return are_a_net(letter_lines(text)); }

Stickers read_stickers(std::string_view text) {
  const std::vector<std::string> lines = letter_lines(text);
  Stickers stickers;
  for (const std::string& line : lines) stickers += line;
  if (Puzzle::with_stickers(stickers.size()) == nullptr) {
    std::string lengths;
    for (const Puzzle& puzzle : Puzzle::all()) {
      lengths = ", a " + puzzle.name() + " has " + std::to_string(puzzle.sticker_count()) + lengths;
    }
    lengths.replace(lengths.rfind(','), 1, " and");
    throw InputError("wrong-length", "wrong length: " + std::to_string(stickers.size()) +
                                         " letters, but" + lengths.substr(1));
  }
  if (!are_a_net(lines)) return stickers;
  const auto net = net_lines(size_of(stickers));
  for (size_t line = 0; line < net.size(); ++line) {
    for (size_t at = 0; at < net[line].size(); ++at) stickers[net[line][at]] = lines[line][at];
  }
  return stickers;
}

std::string net_of(const Stickers& stickers, bool coloured) {
  const size_t size = size_of(stickers);
  std::string text;
  for (const std::vector<int>& line : net_lines(size_of(stickers))) {
    if (line.size() == size) text.append(2 * size + 1, ' ');
    for (size_t at = 0; at < line.size(); ++at) {
      if (at > 0 && at % size == 0) text += ' ';
      const char letter = stickers[line[at]];
      text += coloured ? painted(letter) : std::string{letter, ' '};
    }
    if (text.back() == ' ') text.pop_back();
    text += '\n';
  }
  return text;
}

}  // namespace shortcube
