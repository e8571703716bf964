#include "text/notation.hpp"

#include <algorithm>
#include <set>

#include "cube/scrambles.hpp"
#include "text/pieces.hpp"
#include "text/refusal.hpp"

namespace shortcube {
namespace {

// No two stickers are alike, so equal results mean equal permutations.
Stickers permuted(std::string_view moves, int size = 5) {
  Stickers stickers = solved_stickers(size);
  for (size_t at = 0; at < stickers.size(); ++at) stickers[at] = static_cast<char>(at);
  return after(stickers, moves);
}

}  // namespace

TEST(a_right_turn_brings_the_front_to_the_top) {
  CHECK_EQ(after(solved_stickers(2), "R"), "UFUFRRRRFDFDDBDBLLLLUBUB");
}

TEST(layers_add_up) {
  CHECK(permuted("Rw") == permuted("R 2R"));
  CHECK(permuted("2Fw'") == permuted("Fw'"));
  CHECK(permuted("4Uw") == permuted("y D"));
  CHECK(permuted("3Bw2") == permuted("Bw2 S2"));
  CHECK(permuted("4R") == permuted("2L'"));
  CHECK(permuted("M E S") == permuted("3L 3D 3F"));
  CHECK(permuted("x", 3) == permuted("R M' L'", 3));
  CHECK(permuted("z", 2) == permuted("F B'", 2));
}

TEST(pasted_moves_read_as_clean_ones) {
  for (const char* text : {"RU'Fw22L'", "R,U’;Fw2'\r\n2L′", "\uFEFFR\u00A0U‘\tFw2 2L`\n"}) {
    CHECK(permuted(text) == permuted("R U' Fw2 2L'"));
  }
}

TEST(what_is_not_a_move_is_quoted) {
  for (const std::string word :
       {"5Rw", "1R", "5R", "0R", "R''", "2M", "2x", "Mw", "X", "3-2Rw", "2-5Rw", "rw", "left"}) {
    const std::string why = refusal_of([&] { read_turns("U " + word + " F", 5); });
    CHECK_HAS(why, '"' + word + "\" is not a move");
  }
  CHECK_HAS(refusal_of([] { read_turns("3R", 3); }), "3x3");
  CHECK_HAS(refusal_of([] { read_turns("Rw", 2); }), "2x2");
  CHECK_HAS(refusal_of([] { read_turns("M", 2); }), "2x2");
  CHECK_HAS(refusal_of([] { read_turns("\033[2J", 5); }), "\"\\x1B\"");
}

TEST(written_moves_do_to_stickers_what_moves_do_to_pieces) {
  Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const Puzzle& puzzle = *Puzzle::of_size(4 + trial % 4);
    const Moves first = random_moves(random, 15, puzzle.moves);
    const Moves second = random_moves(random, 15, puzzle.moves);
    Symmetry held;
    std::string text = written(first, held);
    append_moves(text, written(second, held));
    CHECK_EQ(text.find_first_of("xyz"), std::string::npos);
    const std::vector<Turn> turns = read_turns(text, puzzle.size);
    CHECK_EQ(turns.size(), 30U);

    const Stickers stickers = after(solved_stickers(puzzle.size), text);
    const Scheme scheme =
        puzzle.has_fixed_centres() ? scheme_of_centres(stickers) : Scheme(kFaceLetters);
    const Cube7 cube = moved(moved(Cube7(), first), second);
    CHECK_EQ(puzzle.hash(pieces_of(stickers, scheme)), puzzle.hash(held(cube)));
    CHECK(puzzle.are_alike(moved(Cube7(), searched(turns, puzzle)), cube));
    CHECK_EQ(after(stickers, written_inverse(text)), solved_stickers(puzzle.size));
  }
}

TEST(the_outer_metric_is_written_with_outer_and_wide_tokens) {
  for (const int size : {5, 7}) {
    Symmetry held;
    const Moves moves = moves_in(kOuterAndWideTurns & Puzzle::of_size(size)->moves);
    const std::vector<Turn> turns = read_turns(written(moves, held), size);
    CHECK_EQ(std::ssize(turns), size / 2 * 18);
    for (const Turn& turn : turns) CHECK(turn.first == 1 && turn.last <= size / 2);
  }
}

TEST(there_are_24_ways_to_hold_a_cube) {
  std::set<Stickers> held;
  for (const std::string& rotation : rotations()) held.insert(after(solved_stickers(5), rotation));
  CHECK_EQ(held.size(), 24U);
  CHECK(std::ranges::all_of(held, is_solved));
  CHECK(!is_solved(after(solved_stickers(5), "M")));
}

}  // namespace shortcube
