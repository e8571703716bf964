#include "cube/move.hpp"

namespace shortcube {

Moves moves_in(MoveSet set) {
  Moves moves;
  for (int index = 0; index < kMoves; ++index) {
    if (contains(set, Move::at(index))) moves.push_back(Move::at(index));
  }
  return moves;
}

void for_each_outer_word(size_t length, const std::function<void(const Moves&)>& visit) {
  if (length == 0) return visit({});
  const Moves turns = moves_in(kOuterTurns);
  Moves word;
  for_each_outer_word(length - 1, [&](const Moves& start) {
    word = start;
    word.emplace_back();
    for (const Move move : turns) {
      word.back() = move;
      if (start.empty() || may_follow(start.back(), move)) visit(word);
    }
  });
}

Moves joined(std::initializer_list<Moves> parts) {
  Moves moves;
  for (const Moves& part : parts) moves.insert(moves.end(), part.begin(), part.end());
  return moves;
}

Moves inverse(const Moves& moves) {
  Moves undone(moves.rbegin(), moves.rend());
  for (Move& move : undone) move = move.inverse();
  return undone;
}

}  // namespace shortcube
