#include "cli/input.hpp"

#include <algorithm>

#include "platform/streams.hpp"
#include "shortcube/shortcube.hpp"
#include "text/characters.hpp"
#include "text/state.hpp"

namespace shortcube::cli {
namespace {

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
  while (text.size() <= kMaxInputBytes && (input_is_waiting() || !is_all())) {
    if (!read_more_input(text)) break;
  }
  return text;
}

}  // namespace shortcube::cli
