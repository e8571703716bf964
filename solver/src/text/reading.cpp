#include "text/reading.hpp"

#include <algorithm>

#include "text/algorithms.hpp"
#include "text/characters.hpp"
#include "text/measured.hpp"
#include "text/named_faces.hpp"
#include "text/samples.hpp"
#include "text/slips.hpp"
#include "text/state.hpp"
#include "text/unknowns.hpp"
#include "text/validity.hpp"

namespace shortcube {
namespace {

constexpr size_t kMostSlipsNamed = 3;

bool has_several_states(std::string_view text) {
  const auto has_a_cubes_length = [](std::string_view part) {
    return Puzzle::with_stickers(std::ranges::count_if(part, is_letter_or_digit)) != nullptr;
  };
  return std::ranges::count_if(parts_of(text, "\r\n"), has_a_cubes_length) > 1 ||
         std::ranges::count_if(parts_of(text, " \t\r\n,;"), has_a_cubes_length) > 1;
}

InputError with_slips(const InputError& fault, const std::vector<Slip>& slips) {
  if (slips.empty()) return fault;
  std::string cure = "the cube would be legal if ";
  for (size_t at = 0; at < std::min(slips.size(), kMostSlipsNamed); ++at) {
    cure += (at == 0 ? "" : ", or if ") + slips[at].condition;
  }
  if (slips.size() > kMostSlipsNamed) cure += ", or in other ways";
  if (is_fault_of_assembly(fault)) {
    return {fault.kind(), fault.what() + ("; or " + cure), fault.stickers()};
  }
  const auto is_like_first = [&](const Slip& slip) { return slip.kind == slips.front().kind; };
  const std::string kind =
      std::ranges::all_of(slips, is_like_first) ? slips.front().kind : "scanning-slip";
  std::string heading = kind;
  std::ranges::replace(heading, '-', ' ');
  return {kind, heading + ": " + cure,
          slips.size() == 1 ? slips.front().stickers : std::vector<int>()};
}

Stickers legal_cube(std::string_view text, std::string_view order) {
  const auto [given, has_order] = read_written_state(text);
  if (!has_order) order = kFaceLetters;
  Stickers stickers = in_usual_order(given, order);
  const bool has_unknowns = stickers.find(kUnknown) != Stickers::npos;
  try {
    if (has_unknowns) return filled_in(stickers);
    check_cube(stickers);
    return stickers;
  } catch (const InputError& first_fault) {
    std::vector<Slip> slips;
    if (!has_unknowns) {
      slips = slips_that_explain(stickers, has_order ? std::optional(order) : std::nullopt);
    }
    const InputError fault = with_slips(first_fault, slips);
    throw InputError(fault.kind(), fault.what(),
                     places_in_order(fault.stickers(), order, size_of(stickers)));
  }
}

// A list of colours on lines of their own could go on.
bool is_one_closed_list(std::string_view text) {
  int depth = 0;
  int lists = 0;
  for (const char next : text) {
    if (next == '[' || next == '{') lists += int{depth++ == 0};
    if (next == ']' || next == '}') --depth;
  }
  return lists == 1 && depth == 0;
}

std::string_view last_line_of(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \r\n") + 1);
  return text.substr(text.rfind('\n') + 1);
}

// Whether whole lines with so many stickers are all that will come. The rows of a larger cube can
// add up to a 5x5's count, but they are not as long as its rows.
bool is_no_start_of_a_cube(size_t stickers, size_t in_last_line) {
  const size_t of_five = five_by_five().sticker_count();
  if (stickers >= Puzzle::all().back().sticker_count() || in_last_line >= of_five) return true;
  const Puzzle* puzzle = Puzzle::with_stickers(stickers);
  return stickers >= of_five && puzzle != nullptr && in_last_line % puzzle->size == 0;
}

bool can_be_read(std::string_view text, std::string_view order) {
  try {
    read_cube(text, order);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::string checked_order(const std::string& text) {
  std::string order = in_capitals(text);
  if (std::ranges::is_permutation(order, kFaceLetters)) return order;
  throw InputError("bad-option",
                   "the order of faces needs each of URFDLB once, not " + shown(text));
}

CubeReading read_cube(std::string_view text, std::string_view order) {
  const InputError several("several-states", "these are several states");
  if (text.size() > kMaxInputBytes && has_several_states(text.substr(0, kMaxInputBytes)))
    throw InputError(several);
  check_is_text(text);
  if (const std::optional<WrittenSamples> written = read_samples(text)) {
    return read_measured(written->samples, written->has_order ? order : kFaceLetters);
  }
  try {
    return {legal_cube(text, order)};
  } catch (const InputError& fault) {
    if (text.starts_with('{') && faces_by_name(in_capitals(plain(text))).empty()) {
      throw InputError("several-states", "this JSON is not one state");
    }
    if (looks_like_moves(text)) throw InputError("moves-as-state", "these are moves, not a state");
    if (has_several_states(text)) throw InputError(several);
    throw;
  }
}

bool is_whole_state(std::string_view text, std::string_view order) {
  const auto count = [&](char mark) { return std::ranges::count(text, mark); };
  if (count('\0') > 0) return true;
  if (count('[') + count('{') > count(']') + count('}')) return false;
  if (is_one_closed_list(text) && count('{') > 0) return true;
  if (const std::optional<size_t> colours = samples_so_far(text)) {
    if (is_one_closed_list(text)) return true;
    if (!text.ends_with('\n') || count(':') + count('=') > 0) return false;
    return is_no_start_of_a_cube(*colours, samples_so_far(last_line_of(text)).value_or(1)) ||
           (*colours >= five_by_five().sticker_count() && can_be_read(text, order));
  }
  try {
    legal_cube(text, order);
    return true;
  } catch (const InputError&) {
    // A small cube's worth of letters may be the start of a larger one, but is then no legal cube.
    if (count(':') + count('=') > 0 && !looks_like_moves(text)) return false;
    const size_t stickers = stickers_so_far(text);
    if (text.ends_with('\n'))
      return is_no_start_of_a_cube(stickers, stickers_so_far(last_line_of(text)));
    return stickers >= Puzzle::all().back().sticker_count() && count(' ') + count(',') == 0;
  }
}

bool looks_like_moves(std::string_view text) {
  constexpr int kLettersPerMark = 10;
  constexpr size_t kMostBareMoves = 19;  // well short of the smallest state
  const std::string moves = moves_alone(text);
  const std::vector<std::string_view> words = parts_of(moves, " \n,;:.()[]");
  const auto is_quoted = [](std::string_view word) {
    return std::string_view("'\"{#").find(word[0]) != std::string_view::npos;
  };
  if (words.empty() || std::ranges::any_of(words, is_quoted)) return false;

  int marks = 0;
  for (size_t at = 1; at < moves.size(); ++at) {
    const char last = moves[at - 1];
    const char next = moves[at];
    marks +=
        int{(is_letter(last) || last == ')' || last == ']') && (next == '\'' || is_digit(next))};
    marks += int{is_capital(last) && next == 'w'} + int{is_digit(last) && is_letter(next)};
  }
  const auto is_bare = [](std::string_view word) { return word.size() == 1 && is_letter(word[0]); };
  if (std::ranges::all_of(words, is_bare) && words.size() <= kMostBareMoves) return true;
  return marks > 0 && marks * kLettersPerMark >= std::ranges::count_if(moves, is_letter);
}

}  // namespace shortcube
