#include "text/notation.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "shortcube/shortcube.hpp"
#include "text/characters.hpp"

namespace shortcube {
namespace {

constexpr std::string_view kSeparators = " \n,;";
constexpr std::string_view kRotationLetters = "yxz";  // by axis
constexpr std::string_view kSliceLetters = "EMS";
constexpr std::array<Face, kAxes> kSliceFollows{kD, kL, kF};
constexpr std::array<std::string_view, 4> kAmounts{"", "", "2", "'"};  // by quarter turns

// Removes the next character if it is one of `choices`, and returns its place among them, or -1.
int take(std::string_view& text, std::string_view choices) {
  const size_t found = text.empty() ? std::string_view::npos : choices.find(text.front());
  if (found == std::string_view::npos) return -1;
  text.remove_prefix(1);
  return static_cast<int>(found);
}

// Removes one move from the front of the text. Its `quarters` are 0 if there is none.
Turn take_turn(std::string_view& text, int size) {
  Turn turn{};
  const int digit = take(text, "0123456789");
  const int face = take(text, kFaceLetters);
  if (digit >= 0 && (digit < 2 || face < 0)) return {};
  if (face >= 0) {
    const bool wide = take(text, "w") >= 0;
    const int depth = digit >= 0 ? digit : 1 + int{wide};
    if (depth >= size) return {};
    turn = {static_cast<Face>(face), wide ? 1 : depth, depth, 1};
  } else if (const int axis = take(text, kRotationLetters); axis >= 0) {
    turn = {static_cast<Face>(axis), 1, size, 1};
  } else if (const int slice = take(text, kSliceLetters); slice >= 0 && size % 2 == 1) {
    turn = {kSliceFollows[slice], size / 2 + 1, size / 2 + 1, 1};
  } else {
    return {};
  }
  if (take(text, "2") >= 0) turn.quarters = 2;
  if (take(text, "'") >= 0) turn.quarters = 4 - turn.quarters;
  return turn;
}

std::string not_a_move(std::string_view word, int size) {
  const std::string side = std::to_string(size);
  const bool lower_case = word.find_first_of("urfdlb") != std::string_view::npos;
  return shown(word) + " is not a move on a " + side + "x" + side +
         (lower_case ? ": faces are capitals, as in R, Rw (wide) and 2R (inner layer)" : "");
}

std::string token(Move move) {
  const Block block = move.block();
  if (block == kBothWide) {
    const bool with_axis = kSliceFollows[move.axis()] < kAxes;
    return kSliceLetters[move.axis()] +
           std::string(kAmounts[(with_axis ? move.inverse() : move).quarters()]);
  }
  const bool far = block == kFar || block == kFarWide || block == kFarInner;
  std::string text = block == kNearInner || block == kFarInner ? "2" : "";
  text += kFaceLetters[move.axis() + (far ? kAxes : 0)];
  if (block == kNearWide || block == kFarWide) text += 'w';
  return text.append(kAmounts[(far ? move.inverse() : move).quarters()]);
}

}  // namespace

std::vector<Turn> read_turns(std::string_view text, int size) {
  const std::string clean = plain(text);
  std::vector<Turn> turns;
  for (std::string_view rest = clean; !rest.empty();) {
    if (take(rest, kSeparators) >= 0) continue;
    const std::string_view word = rest.substr(0, rest.find_first_of(kSeparators));
    rest.remove_prefix(word.size());
    for (std::string_view unread = word; !unread.empty();) {
      turns.push_back(take_turn(unread, size));
      if (turns.back().quarters == 0) throw InputError("bad-move", not_a_move(word, size));
    }
  }
  return turns;
}

std::string written(const Moves& moves, Symmetry& held) {
  std::string text;
  for (const Move found : moves) {
    const Move move = held(found);
    append_moves(text, token(move));
    if (move.block() != kBothWide) continue;
    for (int quarters = move.quarters(); quarters < 4; ++quarters) {
      held = held.then(Symmetry::quarter_turn(move.axis()));
    }
  }
  return text;
}

Moves searched(const std::vector<Turn>& turns, const Puzzle& puzzle) {
  Moves moves;
  Symmetry held;
  for (const Turn& turn : turns) {
    const Axis axis = axis_of(turn.face);
    const auto quarters_of = [&](int layer) {
      Point point{};
      point[axis] = puzzle.layer_with(layer);
      return quarters_at(point, turn, puzzle.size);
    };
    // Each block makes up the difference between two neighbouring layers.
    for (const auto& [block, outer, inner] :
         {std::tuple{kNear, 2, 1}, {kNearWide, 1, 0}, {kFarWide, -1, 0}, {kFar, -2, -1}}) {
      const int quarters = (quarters_of(outer) + 4 - quarters_of(inner)) % 4;
      if (quarters != 0) moves.push_back(held.inverse()(Move::of(axis, block, quarters)));
    }
    for (int done = 0; done < quarters_of(0); ++done)
      held = held.then(Symmetry::quarter_turn(axis));
  }
  return moves;
}

std::string written_inverse(std::string_view moves) {
  std::string text;
  while (!moves.empty()) {
    const size_t start = moves.rfind(' ') + 1;  // 0 if there is no space
    append_moves(text, moves.substr(start));
    if (text.back() == '\'') {
      text.pop_back();
    } else if (text.back() != '2') {
      text += '\'';
    }
    moves = moves.substr(0, std::max<size_t>(start, 1) - 1);
  }
  return text;
}

void append_moves(std::string& moves, std::string_view more) {
  if (!moves.empty() && !more.empty()) moves += ' ';
  moves += more;
}

const std::vector<std::string>& rotations() {
  static const auto all = [] {
    std::vector<std::string> words{""};
    std::vector<Stickers> seen{solved_stickers(2)};
    for (size_t next = 0; next < words.size(); ++next) {
      for (const std::string_view turn : {"x", "x'", "x2", "y", "y'", "y2", "z", "z'", "z2"}) {
        const Stickers reached = after(seen[next], turn);
        if (std::ranges::find(seen, reached) != seen.end()) continue;
        seen.push_back(reached);
        words.push_back(words[next]);
        append_moves(words.back(), turn);
      }
    }
    return words;
  }();
  return all;
}

}  // namespace shortcube
