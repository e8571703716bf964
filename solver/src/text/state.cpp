#include "text/state.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "shortcube/shortcube.hpp"
#include "text/characters.hpp"
#include "text/named_faces.hpp"

namespace shortcube {
namespace {

constexpr std::string_view kSeparators = " \n,;|/\"'[]";

// The usual six are named after their faces on a cube with white on top and green in front.
constexpr std::string_view kColourWords =
    "WHITE RED GREEN YELLOW ORANGE BLUE BLACK GREY GRAY PINK PURPLE";
constexpr std::string_view kColourLetters = "URFDLBKAAIP";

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

// In capitals.
std::string without_remark_lines(std::string_view text) {
  const std::string clean = in_capitals(plain(text));
  std::string kept;
  for (const std::string_view line : parts_of(clean, "\n")) {
    if (!is_blank_or_remark(line)) kept.append(line) += '\n';
  }
  return kept;
}

bool is_in_colour_words(std::string_view text) {
  const std::vector<std::string_view> words = parts_of(text, std::string(kSeparators) + kUnknown);
  const auto is_colour = [](std::string_view word) { return is_one_of(word, kColourWords); };
  return 2 * std::ranges::count_if(words, is_colour) > std::ssize(words);
}

char letter_for(std::string_view word) {
  const std::vector<std::string_view> words = parts_of(kColourWords, " ");
  const auto found = std::ranges::find(words, word);
  if (found != words.end()) return kColourLetters[found - words.begin()];
  throw InputError("unknown-letter", "unknown colour " + shown(word) + ": the colours are " +
                                         std::string(kColourWords));
}

// The stickers of each line that has any.
std::vector<std::string> letter_lines(std::string_view text) {
  const bool has_words = is_in_colour_words(text);
  std::vector<std::string> lines;
  size_t count = 0;
  for (const std::string_view line : parts_of(text, "\n")) {
    std::string letters;
    for (const std::string_view word : parts_of(line, kSeparators)) {
      if (has_words && word.front() != kUnknown) {
        letters += letter_for(word);
        continue;
      }
      for (const char& next : word) {
        if (!is_letter_or_digit(next) && next != kUnknown) {
          const std::string_view character = first_character(word.substr(&next - word.data()));
          throw InputError("unknown-letter", "unknown letter " + shown(character) + " after " +
                                                 std::to_string(count + letters.size()) +
                                                 " stickers: colours are A to Z or 0 to 9");
        }
        letters += next;
      }
    }
    count += letters.size();
    if (!letters.empty()) lines.push_back(letters);
  }
  return lines;
}

std::string joined(const std::vector<std::string>& lines) {
  std::string all;
  for (const std::string& line : lines) all += line;
  return all;
}

Stickers face_after_face(const std::vector<std::string_view>& faces) {
  Stickers stickers;
  for (size_t face = 0; face < kFaces; ++face) {
    std::string text(faces[face]);
    std::ranges::replace_if(
        text, [](char next) { return next == '{' || next == '}'; }, ' ');
    const std::string own = joined(letter_lines(text));
    if (own.size() * face != stickers.size()) refuse_uneven_faces();
    stickers += own;
  }
  check_length(stickers.size(), "letters");
  return stickers;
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

WrittenState read_written_state(std::string_view text) {
  const std::string clean = without_remark_lines(text);
  const std::vector<std::string_view> faces = faces_by_name(clean);
  if (!faces.empty()) return {face_after_face(faces), false};

  const SizeLine first = size_line_of(clean);
  std::vector<std::string> lines = letter_lines(first.rest);
  if (first.size > 0 && !first.suits(joined(lines).size())) lines = letter_lines(clean);
  Stickers stickers = joined(lines);
  check_length(stickers.size(), "letters");
  if (!are_a_net(lines)) return {stickers, true};
  const auto net = net_lines(size_of(stickers));
  for (size_t line = 0; line < net.size(); ++line) {
    for (size_t at = 0; at < net[line].size(); ++at) stickers[net[line][at]] = lines[line][at];
  }
  return {stickers, false};
}

size_t stickers_so_far(std::string_view text) {
  const std::string clean = without_remark_lines(text);
  const std::string_view rest = size_line_of(clean).rest;
  if (is_in_colour_words(rest)) return parts_of(rest, kSeparators).size();
  return std::ranges::count_if(rest, is_letter_or_digit) + std::ranges::count(rest, kUnknown);
}

void check_length(size_t count, std::string_view of_what) {
  if (Puzzle::with_stickers(count) != nullptr) return;
  std::string lengths;
  for (const Puzzle& puzzle : Puzzle::all()) {
    lengths = ", a " + puzzle.name() + " has " + std::to_string(puzzle.sticker_count()) + lengths;
  }
  lengths.replace(lengths.rfind(','), 1, " and");
  throw InputError("wrong-length", "wrong length: " + std::to_string(count) + ' ' +
                                       std::string(of_what) + ", but" + lengths.substr(1));
}

SizeLine size_line_of(std::string_view text) {
  const size_t end = text.find('\n');
  const std::vector<std::string_view> words = parts_of(text.substr(0, end), " ");
  if (end == std::string_view::npos || words.size() != 1) return {0, text};
  const std::vector<std::string_view> sides = parts_of(words.front(), "X×");
  const auto is_like_first = [&](std::string_view side) { return side == sides.front(); };
  if (sides.empty() || sides.size() > 3 || !is_one_of(sides.front(), "2 3 4 5 6 7 8 9") ||
      !std::ranges::all_of(sides, is_like_first) || !is_digit(words.front().front())) {
    return {0, text};
  }
  return {static_cast<size_t>(sides.front().front() - '0'), text.substr(end + 1)};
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
