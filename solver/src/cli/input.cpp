#include "cli/input.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <utility>

#include "shortcube/shortcube.hpp"
#include "text/characters.hpp"
#include "text/stickers.hpp"

namespace shortcube::cli {
namespace {

constexpr int kNoWait = 0;
constexpr int kForEver = -1;

bool input_is_ready(int milliseconds) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return poll(&input, 1, milliseconds) > 0;
}

// False at the end of the input.
bool read_more(std::string& text) {
  std::array<char, 4096> block{};
  ssize_t count = 0;
  while ((count = read(STDIN_FILENO, block.data(), block.size())) < 0 && errno == EAGAIN) {
    input_is_ready(kForEver);
  }
  if (count > 0) text.append(block.data(), count);
  return count > 0;
}

// A small cube's worth of letters may be the start of a larger one, but is then no legal cube.
bool is_whole(const std::string& text) {
  const auto letters =
      std::ranges::count_if(text, [](unsigned char next) { return std::isalpha(next) != 0; });
  if (letters >= std::ssize(solved_stickers(5))) return true;
  try {
    read_state(text);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::string read_cube_text() {
  std::string text;
  while (text.size() <= kMaxInputBytes && (input_is_ready(kNoWait) || !is_whole(text))) {
    if (!read_more(text)) break;
  }
  return text;
}

std::optional<std::string> LineReader::next() {
  size_t end = 0;
  while ((end = unread_.find('\n')) == std::string::npos && !ended_) {
    unread_.resize(std::min(unread_.size(), kMaxInputBytes + 1));  // enough to be refused
    ended_ = !read_more(unread_);
  }
  if (unread_.empty()) return std::nullopt;
  if (end == std::string::npos) return std::exchange(unread_, {});
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

}  // namespace shortcube::cli
