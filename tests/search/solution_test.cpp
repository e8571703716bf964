#include "search/solution.hpp"

#include "cube/cube.hpp"
#include "cube/scrambles.hpp"
#include "harness.hpp"

namespace shortcube {

TEST(steps_are_shortened_across_their_seams) {
  Random random(9);
  for (int trial = 0; trial < 60; ++trial) {
    const MoveSet metric = trial % 2 == 0 ? kAllMoves : kOuterAndWideTurns;
    const Moves middle = random_moves(random, trial % 4, kMovesOfFive);
    Solution solution{{Step{{}, random_moves(random, 3, kMovesOfFive)},
                       {{}, middle},
                       {{}, inverse(middle)},
                       {{}, random_moves(random, 3, kMovesOfFive)}}};
    const Moves before = solution.moves();
    solution.shorten(five_by_five(), metric);
    CHECK(moved(Cube::solved(), solution.moves()) == moved(Cube::solved(), before));
    CHECK_EQ(solution.moves().size(), five_by_five().shortened(before, metric).size());
    CHECK_EQ(solution.steps.size(), 4U);
  }
}

}  // namespace shortcube
