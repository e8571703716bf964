#include "cli/input.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include "shortcube/shortcube.hpp"
#include "text/characters.hpp"
#include "text/state.hpp"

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
bool is_whole(const std::string& text, const std::string& face_order) {
  try {
    const Task task({.state = text, .face_order = face_order});
    return true;
  } catch (const InputError&) {
    size_t letters = 0;
    for (const std::string_view line : parts_of(text, "\r\n")) {
      if (!is_blank_or_remark(line)) letters += std::ranges::count_if(line, is_letter_or_digit);
    }
    return letters >= Puzzle::all().back().sticker_count();
  }
}

// Someone who has typed a wrong cube on one line, or an empty line, is waiting to hear.
bool has_finished_typing(const std::string& text) {
  if (text == "\n" || text.ends_with("\n\n")) return true;
  return std::ranges::count(text, '\n') == 1 &&
         (Puzzle::with_stickers(std::ranges::count_if(text, is_letter_or_digit)) != nullptr ||
          text.find_first_of("'(") != std::string::npos);
}

}  // namespace

std::string read_cube_text(const std::string& face_order, bool typed) {
  std::string text;
  const auto is_all = [&] {
    return !text.empty() && (is_whole(text, face_order) || (typed && has_finished_typing(text)));
  };
  while (text.size() <= kMaxInputBytes && (input_is_ready(kNoWait) || !is_all())) {
    if (!read_more(text)) break;
  }
  return text;
}

std::optional<std::string> LineReader::next() {
  size_t end = 0;
  while ((end = unread_.find_first_of("\r\n")) == std::string::npos && !ended_) {
    unread_.resize(std::min(unread_.size(), kMaxInputBytes + 1));  // enough to be refused
    ended_ = !read_more(unread_);
  }
  if (unread_.empty()) return std::nullopt;
  if (end == std::string::npos) return std::exchange(unread_, {});
  const bool ends_last_line = after_carriage_return_ && unread_.front() == '\n';
  after_carriage_return_ = unread_[end] == '\r';
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return ends_last_line ? next() : line;
}

}  // namespace shortcube::cli
