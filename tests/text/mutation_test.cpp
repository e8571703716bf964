// Damaged text is either read as something legal or refused in one printable line.
#include <array>
#include <utility>

#include "cube/scrambles.hpp"
#include "direct/fallback.hpp"
#include "solve/problem.hpp"
#include "text/notation.hpp"
#include "text/refusal.hpp"
#include "text/state.hpp"

namespace shortcube {
namespace {

std::string mutated(std::string text, Random& random) {
  for (uint32_t edits = 1 + random.below(3); edits > 0 && !text.empty(); --edits) {
    const size_t at = random.below(text.size());
    const size_t other = random.below(text.size());
    const uint32_t how = random.below(8);
    if (how == 0) text[at] = static_cast<char>(random.next());
    if (how == 1) text.insert(at, 1, text[other]);
    if (how == 2) text.erase(at, 1 + random.below(3));
    if (how == 3) text[at] = text[other];
    if (how >= 4) std::swap(text[at], text[other]);
  }
  return text;
}

}  // namespace

TEST(mutated_states_are_refused_or_can_be_solved) {
  Random random(1);
  int accepted = 0;
  for (int trial = 0; trial < 900; ++trial) {
    const int size = std::array{2, 3, 5, 5}[trial % 4];
    Symmetry held;
    const Moves moves = random_moves(random, 30, size == 5 ? kMovesOfFive : kOuterTurns);
    const Stickers state = after(solved_stickers(size), written(moves, held));
    const std::string text = mutated(trial % 3 == 0 ? net_of(state, false) : state, random);
    const std::string why = refusal_of([&] {
      const Problem problem(text, "");
      if (size != 5) return;
      CHECK(problem.replayed({{Step{{}, solve_by_cycles(problem.start_pieces, five_by_five())}}}));
      ++accepted;
    });
    CHECK(is_printable(why));
  }
  CHECK(accepted > 10);
}

TEST(mutated_moves_are_refused_or_turn_layers_that_exist) {
  Random random(2);
  int accepted = 0;
  for (int trial = 0; trial < 9000; ++trial) {
    const int size = std::array{2, 3, 5}[trial % 3];
    const std::string text = mutated(size == 5 ? "3Rw’ 2U2, M x'\nFw2' 4B" : "R U’ F2;y", random);
    const std::string why = refusal_of([&] {
      for (const Turn& turn : read_turns(text, size)) {
        CHECK(1 <= turn.first && turn.first <= turn.last && turn.last <= size);
        CHECK(turn.face < kFaces && 1 <= turn.quarters && turn.quarters <= 3);
      }
      ++accepted;
    });
    CHECK(is_printable(why));
  }
  CHECK(accepted > 100);
}

}  // namespace shortcube
