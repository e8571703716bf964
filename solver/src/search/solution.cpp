#include "search/solution.hpp"

#include <algorithm>

namespace shortcube {

Moves Solution::moves() const {
  Moves all;
  for (const Step& step : steps) all.insert(all.end(), step.moves.begin(), step.moves.end());
  return all;
}

void Solution::shorten(const Puzzle& puzzle, MoveSet metric) {
  const auto is_allowed = [&](Move move) { return contains(metric & puzzle.moves, move); };
  const auto is_tidy = [&](const Moves& moves) {
    return std::ranges::all_of(moves, is_allowed) &&
           puzzle.shortened(moves, metric).size() == moves.size();
  };
  // Each change can open another, when a run vanishes and its neighbours meet.
  while (!is_tidy(moves())) {
    Moves* earlier = nullptr;
    for (Step& step : steps) {
      Moves& later = step.moves;
      while (earlier != nullptr && !earlier->empty() && !later.empty() &&
             earlier->back().axis() == later.front().axis()) {
        earlier->push_back(later.front());
        later.erase(later.begin());
      }
      if (!later.empty()) earlier = &later;
    }
    Symmetry held;
    for (Step& step : steps) step.moves = puzzle.shortened(step.moves, metric, held);
  }
}

}  // namespace shortcube
