#include "cli/input.hpp"

#include <algorithm>

#include "platform/streams.hpp"
#include "text/characters.hpp"
#include "text/reading.hpp"
#include "text/samples.hpp"
#include "text/state.hpp"

namespace shortcube::cli {
namespace {

// Someone who has typed a wrong cube on one line, or an empty line, is waiting to hear.
bool has_finished_typing(const std::string& text) {
  if (text == "\n" || text.ends_with("\n\n")) return true;
  if (std::ranges::count(text, '\n') != 1) return false;
  return Puzzle::with_stickers(samples_so_far(text).value_or(stickers_so_far(text))) != nullptr ||
         (text.find_first_of("'(") != std::string::npos && looks_like_moves(text));
}

}  // namespace

std::string read_cube_text(const std::string& face_order, bool typed) {
  std::string text;
  const auto is_all = [&] {
    return !text.empty() && (is_whole_state(text, checked_order(face_order)) ||
                             (typed && has_finished_typing(text)));
  };
  while (text.size() <= kMaxInputBytes && (input_is_waiting() || !is_all())) {
    if (!read_more_input(text)) break;
  }
  return text;
}

}  // namespace shortcube::cli
