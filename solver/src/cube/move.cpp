#include "cube/move.hpp"

#include <utility>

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

std::array<Moves, kTwists> shortest_words(MoveSet metric, Axis axis) {
  const Moves moves = moves_in(metric & moves_on(axis));
  std::array<Moves, kTwists> words;
  std::vector<Twist> queue{0};
  for (size_t next = 0; next < queue.size(); ++next) {
    const Twist from = queue[next];
    for (const Move move : moves) {
      const Twist to = add_twists(from, move.twist());
      if (to == 0 || !words[to].empty()) continue;
      words[to] = words[from];
      words[to].push_back(move);
      queue.push_back(to);
    }
  }
  return words;
}

Shortener::Shortener(MoveSet metric)
    : words_{shortest_words(metric, kUD), shortest_words(metric, kRL),
             shortest_words(metric, kFB)} {}

Moves Shortener::operator()(const Moves& moves) const {
  std::vector<std::pair<Axis, Twist>> runs;
  for (const Move move : moves) {
    if (runs.empty() || runs.back().first != move.axis()) runs.emplace_back(move.axis(), 0);
    runs.back().second = add_twists(runs.back().second, move.twist());
    if (runs.back().second == 0) runs.pop_back();  // lets its neighbours meet
  }
  Moves result;
  for (const auto& [axis, twist] : runs) {
    result.insert(result.end(), words_[axis][twist].begin(), words_[axis][twist].end());
  }
  return result;
}

}  // namespace shortcube
