#include "solve/already_3x3.hpp"

#include "cube/scrambles.hpp"
#include "harness.hpp"

namespace shortcube {

TEST(a_cube_is_a_3x3_after_outer_turns_or_wide_turns_and_no_others) {
  Random random(1);
  for (int trial = 0; trial < 50; ++trial) {
    const Moves outer = random_moves(random, 20, kOuterTurns);
    for (const bool wide : {false, true}) {
      const Cube cube = moved(Cube::solved(), Already3x3{{}, wide}.turns_for(outer));
      CHECK(already_3x3(five_by_five(), cube) && already_3x3(five_by_five(), cube)->wide == wide);
      CHECK(!already_3x3(five_by_five(), moved(cube, Move::of(kRL, kNearInner, 2))));
      for (const Kind kind : {kWings, kXCentres, kTCentres}) {
        Cube spoiled = cube;
        std::swap(spoiled[kind][random.below(4)], spoiled[kind][4 + random.below(20)]);
        CHECK(spoiled == cube || !already_3x3(five_by_five(), spoiled));
      }
    }
  }
}

}  // namespace shortcube
