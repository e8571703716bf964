#include "text/reading.hpp"

#include <algorithm>

#include "text/algorithms.hpp"
#include "text/characters.hpp"
#include "text/slips.hpp"
#include "text/state.hpp"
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
  // Every piece is there, so the cube may well have been put together wrongly.
  if (fault.kind() == "twisted-corner" || fault.kind() == "flipped-edge" ||
      fault.kind() == "parity") {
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
  const Stickers given = read_stickers(text);
  const bool has_order = !is_net(text);
  if (!has_order) order = kFaceLetters;
  Stickers stickers = in_usual_order(given, order);
  try {
    check_cube(stickers);
    return stickers;
  } catch (const InputError& first_fault) {
    const InputError fault = with_slips(
        first_fault, slips_that_explain(stickers, has_order ? std::optional(order) : std::nullopt));
    const int area = static_cast<int>(stickers.size() / kFaces);
    std::vector<int> places = fault.stickers();
    for (int& at : places)
      at = static_cast<int>(order.find(kFaceLetters[at / area])) * area + at % area;
    throw InputError(fault.kind(), fault.what(), places);
  }
}

}  // namespace

Stickers read_cube(std::string_view text, std::string_view order) {
  try {
    return legal_cube(text, order);
  } catch (const InputError& fault) {
    if (text.size() <= kMaxInputBytes && text.find('\0') != std::string_view::npos) throw;
    if (text.starts_with('{')) {
      throw InputError("several-states", "this is JSON, not a state: --batch reads lines of it");
    }
    if (fault.kind() != "too-long" && looks_like_moves(text)) {
      throw InputError("moves-as-state", "these are moves, not a state: give them with --scramble");
    }
    if (has_several_states(text.substr(0, kMaxInputBytes))) {
      throw InputError("several-states", "these are several states: --batch reads one a line");
    }
    throw;
  }
}

bool looks_like_moves(std::string_view text) {
  constexpr int kLettersPerMark = 10;
  constexpr size_t kMostBareMoves = 19;  // well short of the smallest state
  const std::string moves = without_comments(plain(text));
  const std::vector<std::string_view> words = parts_of(moves, " \n,;:.()[]");
  const auto is_quoted = [](std::string_view word) { return word[0] == '\'' || word[0] == '"'; };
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
