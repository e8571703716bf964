#include "text/algorithms.hpp"

#include <algorithm>

#include "platform/random.hpp"
#include "text/characters.hpp"
#include "text/refusal.hpp"

namespace shortcube {
namespace {

// As in "R1-2:3", which needs no puzzle of that size.
std::string spelt(std::string_view text, int size, LowerCase lower_case = LowerCase::kUnsaid) {
  std::string result;
  for (const Turn& turn : read_turns(text, size, lower_case)) {
    result += kFaceLetters[turn.face];
    result += std::to_string(turn.first) + '-' + std::to_string(turn.last) + ':' +
              std::to_string(turn.quarters) + ' ';
  }
  return result;
}

std::string why_unread(const std::string& text, int size = 5) {
  return refusal_of([&] { read_turns(text, size); });
}

}  // namespace

TEST(brackets_are_multiplied_out) {
  CHECK_EQ(spelt("(R U)2' F", 5), spelt("U' R' U' R' F", 5));
  CHECK_EQ(spelt("[F: [R, U]]", 3), spelt("F R U R' U' F'", 3));
  CHECK_EQ(spelt("[(R, U), D]'", 2), spelt("D R U D' U' R'", 2));
  CHECK_EQ(spelt("R // U\r\nF /* D */ . B ()999999999 (L)0", 4), spelt("R F B", 4));
}

TEST(amounts_and_layers) {
  CHECK_EQ(spelt("R1 U3 F4 D5'", 4), "R1-1:1 U1-1:3 D1-1:3 ");
  CHECK_EQ(spelt("2-3Rw 2-3u2 Lv", 4), "R2-3:1 U2-3:2 L1-4:1 ");
  CHECK_EQ(spelt("R3U2", 3), spelt("R' U2", 3));
  CHECK_EQ(spelt("R3U2", 5), spelt("R 3U2", 5));
  CHECK_HAS(why_unread("R3U1"), "add spaces");
}

TEST(lower_case_is_wide_on_a_3x3_and_must_be_explained_beyond) {
  CHECK_EQ(spelt("r", 3), spelt("Rw", 3));
  for (const int size : {4, 5}) {
    CHECK_EQ(spelt("r 3u", size, LowerCase::kWide), spelt("Rw 3Uw", size));
    CHECK_EQ(spelt("r 3u", size, LowerCase::kInner), spelt("2R 3U", size));
    CHECK_HAS(why_unread("r", size), "wide to some");
  }
  CHECK_EQ(spelt("m", 4, LowerCase::kWide), "L2-3:1 ");
  CHECK_EQ(spelt("M", 4), "L2-3:1 ");
  CHECK_HAS(why_unread("M", 6), "not a move on a 6x6");
}

TEST(bad_brackets_and_limits_are_named) {
  CHECK_HAS(why_unread("(R U"), "no closing bracket");
  CHECK_HAS(why_unread("R U)"), "no opening bracket");
  CHECK_HAS(why_unread("[R, U, F]"), "neither");
  CHECK_HAS(why_unread("(R U)x3"), "unclear");
  CHECK_HAS(why_unread(std::string(50'000, '(')), "nested");
  CHECK_HAS(why_unread("(R U)50001"), "100000");
  CHECK_HAS(why_unread("(R U)999999999"), "100000");
  CHECK_HAS(why_unread("((R)99999)0 ((R)99999)0"), "100000");
  CHECK_HAS(why_unread("R9999999999"), "nine digits");
  const std::string deepest = std::string(32, '(').append("R").append(32, ')');
  CHECK_EQ(read_turns(deepest + " (U)99999", 5).size(), kMostTurns);
}

TEST(any_jumble_is_refused_in_one_line_or_turns_layers_that_exist) {
  const std::vector<std::string_view> pieces = parts_of(
      "R|U|f|Rw|2-3Fw|m|M|x|v|w|'|2|3|0|99|-| | | "
      "|\n|(|)|(R|U)|[R,|[F:|D]|[|]|,|:|.|//|/*|*/|’|\xE2|\xFF",
      "|");
  Random random(3);
  int accepted = 0;
  for (int trial = 0; trial < 20'000; ++trial) {
    const int size = 2 + trial % 4;
    std::string text;
    for (uint32_t left = random.below(10); left > 0; --left)
      text += pieces[random.below(pieces.size())];
    const std::string why = refusal_of([&] {
      const std::vector<Turn> turns = read_turns(text, size, static_cast<LowerCase>(trial % 3));
      for (const Turn& turn : turns) {
        CHECK(1 <= turn.first && turn.first <= turn.last && turn.last <= size);
        CHECK(turn.face < kFaces && 1 <= turn.quarters && turn.quarters <= 3);
      }
      accepted += int{!turns.empty()};
    });
    CHECK(is_printable(why));
  }
  CHECK(accepted > 500);
}

}  // namespace shortcube
