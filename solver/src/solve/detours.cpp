// Short words are tried from each cube on the answer's way. Where two of them reach the same cube,
// the first and the second's inverse lead round the moves between. Most such pairs are of half
// turns, and differ only in what they do to centres of one colour.
#include "solve/detours.hpp"

#include <algorithm>
#include <array>

namespace shortcube {
namespace {

constexpr size_t kMostExtraMoves = 2;

struct Reached {
  uint64_t hash = 0;
  uint16_t from = 0;  // moves along the step
  uint8_t length = 0;
  std::array<Move, 3> word{};
};

template <class Pieces>
void reach(const Puzzle& puzzle, const Pieces& cube, const Moves& choices, int longest, Reached way,
           std::vector<Reached>& all) {
  way.hash = puzzle.hash(cube);
  if (way.length > 0) all.push_back(way);
  if (way.length++ == longest) return;
  for (const Move move : choices) {
    if (way.length > 1 && !may_follow(way.word[way.length - 2], move)) continue;
    way.word[way.length - 1] = move;
    reach(puzzle, moved(cube, move), choices, longest, way, all);
  }
}

// Half turns, and the step's own moves from near this place.
Moves choices_at(const Moves& moves, size_t at, MoveSet allowed) {
  MoveSet near = 0;
  for (size_t next = at - std::min<size_t>(at, 2); next < std::min(at + 2, moves.size()); ++next) {
    near |= MoveSet{1} << moves[next].index | MoveSet{1} << moves[next].inverse().index;
  }
  if (std::ranges::all_of(moves, &Move::is_outer)) allowed &= kOuterTurns;
  return moves_in(allowed & (near | kHalfTurns));
}

// Any other pair only follows the way for a while, or splits a run.
bool is_detour(const Reached& out, const Reached& back, const Moves& moves) {
  return back.from > out.from + 1 && out.word[0] != moves[out.from] &&
         back.word[0].inverse() != moves[back.from - 1] &&
         out.word[out.length - 1].axis() != back.word[back.length - 1].axis();
}

Moves with_detour(const Moves& moves, const Reached& out, const Reached& back) {
  Moves result(moves.begin(), moves.begin() + out.from);
  result.insert(result.end(), out.word.begin(), out.word.begin() + out.length);
  for (size_t at = back.length; at-- > 0;) result.push_back(back.word[at].inverse());
  result.insert(result.end(), moves.begin() + back.from, moves.end());
  return result;
}

}  // namespace

void find_detours(const Puzzle& puzzle, const Cube7& start, const Best& best, Detours which,
                  const Limits& limits, const OnSolution& on_solution) {
  const Solution known = best.result();
  const size_t length = best.length();
  Cube7 cube = moved(start, known.moves());
  for (size_t step = known.steps.size(); step-- > 0;) {  // the later ones have the most
    const Moves& moves = known.steps[step].moves;
    std::vector<Reached> all;
    for (size_t at = moves.size();; cube = moved(cube, moves[--at].inverse())) {
      if (limits.deadline.has_passed()) return;
      puzzle.with_own_pieces(cube, [&](const auto& own) {
        reach(puzzle, own, choices_at(moves, at, limits.metric & puzzle.moves),
              static_cast<int>(which) / 2, {.from = static_cast<uint16_t>(at)}, all);
      });
      if (at == 0) break;
    }
    std::ranges::stable_sort(all, {}, &Reached::hash);
    for (auto back = all.begin(); back != all.end(); ++back) {
      for (auto out = back + 1; out != all.end() && out->hash == back->hash; ++out) {
        const size_t total = length + out->length + back->length - (back->from - out->from);
        if (!is_detour(*out, *back, moves) ||
            total >= std::min(best.length_to_beat(), length + kMostExtraMoves + 1))
          continue;
        Solution other{known.steps};
        other.steps[step].moves = with_detour(moves, *out, *back);
        other.shorten(puzzle, limits.metric);
        on_solution(other);
      }
    }
  }
}

}  // namespace shortcube
