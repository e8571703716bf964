#include "cli/input.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>

#include "text/characters.hpp"
#include "text/stickers.hpp"

namespace shortcube::cli {
namespace {

bool holds_largest_cube(const std::string& text) {
  const auto letters =
      std::ranges::count_if(text, [](unsigned char next) { return std::isalpha(next) != 0; });
  return text.ends_with('\n') && letters >= std::ssize(solved_stickers(5));
}

bool more_is_waiting() {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return poll(&input, 1, 0) > 0;
}

}  // namespace

std::string read_cube_text() {
  std::string text;
  std::array<char, 4096> block{};
  while (text.size() <= kMaxInputBytes && (more_is_waiting() || !holds_largest_cube(text))) {
    const size_t wanted = std::min(block.size(), kMaxInputBytes + 1 - text.size());
    const ssize_t count = read(STDIN_FILENO, block.data(), wanted);
    if (count <= 0) break;
    text.append(block.data(), count);
  }
  return text;
}

std::optional<std::string> read_line() {
  std::string line;
  int next = std::getchar();
  if (next == EOF) return std::nullopt;
  for (; next != EOF && next != '\n'; next = std::getchar()) {
    if (line.size() <= kMaxInputBytes) line += static_cast<char>(next);
  }
  return line;
}

}  // namespace shortcube::cli
