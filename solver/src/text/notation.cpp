#include "text/notation.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace shortcube {
namespace {

constexpr std::array<std::string_view, 4> kAmounts{"", "", "2", "'"};  // by quarter turns

std::string token(Move move) {
  const Block block = move.block();
  if (move.turns_core()) {
    const bool with_axis = kSliceFollows[move.axis()] < kAxes;
    return kSliceLetters[move.axis()] +
           std::string(kAmounts[(with_axis ? move.inverse() : move).quarters()]);
  }
  const bool far = block > opposite(block);
  const Block near = far ? opposite(block) : block;
  std::string text = near == kNearInner ? "2" : near >= kNearDeep ? "3" : "";
  text += kFaceLetters[move.axis() + (far ? kAxes : 0)];
  if (near == kNearWide || near == kNearDeep) text += 'w';
  return text.append(kAmounts[(far ? move.inverse() : move).quarters()]);
}

}  // namespace

std::string written(const Moves& moves, Symmetry& held) {
  std::string text;
  for (const Move found : moves) {
    const Move move = held(found);
    append_moves(text, token(move));
    if (!move.turns_core()) continue;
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
    for (const auto& [block, outer, inner] : {std::tuple{kNear, 3, 2},
                                              {kNearWide, 2, 1},
                                              {kNearDeep, 1, 0},
                                              {kFarDeep, -1, 0},
                                              {kFarWide, -2, -1},
                                              {kFar, -3, -2}}) {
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
