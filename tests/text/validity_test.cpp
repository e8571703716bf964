#include "text/validity.hpp"

#include <algorithm>
#include <utility>

#include "cube/scrambles.hpp"
#include "text/notation.hpp"
#include "text/refusal.hpp"

namespace shortcube {
namespace {

std::string fault_of(const Stickers& stickers) {
  return refusal_of([&] { check_cube(stickers); });
}

// Scrambled, held any way, and in any scheme of other letters.
Stickers random_cube(Random& random, int size) {
  Symmetry held;
  Stickers stickers = after(solved_stickers(size),
                            written(random_moves(random, 40, Puzzle::of_size(size)->moves), held) +
                                ' ' + (size == 3 ? "M " : "") + rotations()[random.below(24)]);
  std::string letters = "WRGYOB";
  for (size_t at = 1; at < letters.size(); ++at)
    std::swap(letters[at], letters[random.below(at + 1)]);
  for (char& letter : stickers) letter = letters[kFaceLetters.find(letter)];
  return stickers;
}

Stickers painted(Stickers stickers, Kind kind, int slot, const std::string& colours) {
  size_t next = 0;
  for (const int at : stickers_in(kind, slot, size_of(stickers))) stickers[at] = colours[next++];
  return stickers;
}

Stickers swapped(const Stickers& stickers, Kind kind, int a, int b) {
  return painted(painted(stickers, kind, a, colours_in(stickers, kind, b)), kind, b,
                 colours_in(stickers, kind, a));
}

Stickers turned_in_place(const Stickers& stickers, Kind kind, int slot) {
  std::string colours = colours_in(stickers, kind, slot);
  std::rotate(colours.begin(), colours.begin() + 1, colours.end());
  return painted(stickers, kind, slot, colours);
}

Stickers with_stickers_swapped(Stickers stickers, int a, int b) {
  std::swap(stickers[a], stickers[b]);
  return stickers;
}

}  // namespace

TEST(legal_cubes_are_accepted) {
  Random random(1);
  for (int trial = 0; trial < 50; ++trial) {
    for (const int size : {2, 3, 5}) CHECK_EQ(fault_of(random_cube(random, size)), "");
    for (const Kind kind : {kWings, kXCentres, kTCentres}) {
      CHECK_EQ(fault_of(swapped(random_cube(random, 5), kind, 0, 1 + trial % 23)), "");
    }
    CHECK_EQ(fault_of(swapped(random_cube(random, 2), kCorners, 0, 3)), "");
    CHECK_EQ(fault_of(swapped(swapped(random_cube(random, 5), kCorners, 0, 3), kHalves, 0, 2)), "");
  }
}

TEST(one_spoilt_piece_is_found_in_any_cube) {
  Random random(2);
  for (int slot = 0; slot < kSlots; ++slot) {
    for (const int size : {2, 3, 5}) {
      const Stickers cube = random_cube(random, size);
      const std::vector<int> corner = stickers_in(kCorners, slot, size);
      const std::string mirrored = fault_of(with_stickers_swapped(cube, corner[0], corner[1]));
      CHECK_HAS(mirrored, "mirrored corner");
      CHECK_HAS(mirrored, sticker_name(corner[0], size));
      CHECK_HAS(fault_of(turned_in_place(cube, kCorners, slot)), "twisted corner");
      if (size == 2) continue;
      CHECK_HAS(fault_of(turned_in_place(cube, kHalves, slot)), "flipped middle edge");
      if (size == 3) continue;
      const std::string wing = fault_of(turned_in_place(cube, kWings, slot));
      CHECK_HAS(wing, "flipped wing");
      CHECK_HAS(wing, sticker_name(stickers_in(kWings, slot, size)[0], size));
    }
  }
}

TEST(a_large_cube_names_its_inner_pieces) {
  Random random(4);
  for (const int size : {6, 7}) {
    const Stickers cube = random_cube(random, size);
    CHECK_EQ(fault_of(swapped(cube, kInnerWings, 0, 5)), "");
    CHECK_HAS(fault_of(turned_in_place(cube, kInnerWings, 3)), "flipped wing");
    CHECK_HAS(fault_of(turned_in_place(cube, kCorners, 3)), "twisted corner");
    const Stickers solved = solved_stickers(size);
    const int left = stickers_in(kLeftObliques, 0, size).front();
    const int right = stickers_in(kRightObliques, 4, size).front();
    CHECK_HAS(fault_of(with_stickers_swapped(solved, left, right)), "5 left obliques are R");
  }
  CHECK_EQ(fault_of(swapped(random_cube(random, 6), kCorners, 0, 3)), "");
  CHECK_HAS(fault_of(swapped(random_cube(random, 7), kCorners, 0, 3)), "parity");
}

TEST(a_lone_swap_of_corners_or_middle_edges_is_refused) {
  Random random(3);
  for (int trial = 0; trial < 20; ++trial) {
    const Stickers cube = random_cube(random, trial % 2 == 0 ? 3 : 5);
    CHECK_HAS(fault_of(swapped(cube, kCorners, 0, 3 + trial)), "parity");
    CHECK_HAS(fault_of(swapped(cube, kHalves, 0, 2 + trial)), "parity");
  }
}

TEST(a_nearly_solved_cube_shows_where_to_look) {
  const Stickers solved = solved_stickers(5);
  CHECK_HAS(fault_of(turned_in_place(solved, kCorners, 0)), "U row 5 column 5");
  CHECK_HAS(fault_of(with_stickers_swapped(solved, 22, 52)), "F row 1 column 3");
  CHECK_HAS(fault_of(swapped(solved, kCorners, 0, 3)), "U row 1 column 5");
}

TEST(each_impossible_cube_has_its_own_message) {
  const Stickers solved = solved_stickers(5);
  const auto with = [&](int sticker, char letter) {
    return fault_of(Stickers(solved).replace(sticker, 1, 1, letter));
  };
  CHECK_HAS(with(31, 'Q'), "unknown letter Q at R row 2 column 2");
  CHECK_HAS(with(52, 'D'), "wrong colour counts (26 D, 24 F, but each needs 25)");
  CHECK_HAS(with(52, 'D'), "middle edge that does not exist");
  CHECK_HAS(with(51, 'U'), "wing that does not exist: UU");
  CHECK_HAS(with(50, 'D'), "corner that does not exist");
  CHECK_HAS(with(52, 'R'), "middle edge that appears twice");
  CHECK_HAS(with(51, 'R'), "wing that appears 3 times");
  CHECK_HAS(with(12, 'F'), "fixed centres: U row 3 column 3 and F row 3 column 3 are both F");
  CHECK_HAS(fault_of(Stickers(150, 'U')), "six colours");
  CHECK_HAS(fault_of(painted(solved, kCorners, 3, colours_in(solved, kCorners, 0))),
            "corner that appears twice");
  CHECK_HAS(fault_of(with_stickers_swapped(solved, 6, 32)),
            "centres of the wrong kind: 5 x-centres are R");
  CHECK_HAS(fault_of(with_stickers_swapped(solved, 12, 37)), "impossible fixed centres");
  CHECK_HAS(fault_of(with_stickers_swapped(solved, 12, 87)), "impossible fixed centres");
}

}  // namespace shortcube
