// The 6x6's and the 7x7's stages, without their large tables.
#include <map>

#include "cube/scrambles.hpp"
#include "harness.hpp"
#include "reduction/outer_centres.hpp"
#include "search/beam.hpp"
#include "search/toy.hpp"
#include "solve/sizes.hpp"

namespace shortcube {
namespace {

Method method_of(int size) { return Size::of(*Puzzle::of_size(size)).method(); }

Pool after_stage(const StageTables& tables, const Puzzle& puzzle, const Cube7& cube) {
  Arena arena(30'000'000);
  Work work;
  return run_stage(tables, nullptr, Pool::of(puzzle, cube), {.level_size = 3000, .pool_size = 100},
                   arena, work);
}

}  // namespace

TEST(every_stage_has_its_weights_and_a_name_of_its_own) {
  for (const Size& size : Size::all()) {
    std::map<std::string_view, int> goals;
    for (const Stage& stage : size.stages()) {
      CHECK_EQ(stage.weights.fingerprint, stage.fingerprint().bits);
      CHECK_EQ(++goals[stage.goal.name], 1);
    }
  }
}

// Short walks meet the same key often, in cubes that differ otherwise.
TEST(cubes_with_one_key_keep_one_key_under_moves_and_symmetries) {
  Random random(1);
  for (const int size : {6, 7}) {
    for (const Stage& stage : method_of(size).stages) {
      const Space& space = stage.space;
      for (const Reading& reading : stage.readings) {
        const auto key_of = [&](const Cube7& cube, Symmetry view = {}) {
          return reading.coordinate.key_of(cube, view);
        };
        std::map<uint32_t, Cube7> by_key;
        int met = 0;
        for (int walk = 0; walk < 150; ++walk) {
          const Cube7 cube = moved(Cube7(), random_moves(random, 2, space.moves));
          const Cube7& alike = by_key.try_emplace(key_of(cube), cube).first->second;
          if (alike == cube) continue;
          ++met;
          const Moves moves = random_moves(random, 5, space.moves);
          const uint32_t code = random.below(space.group.size());
          const auto after = [&](const Cube7& start) {
            return key_of(space.group.image(code, moved(start, moves)),
                          space.group.spatial_part(code));
          };
          CHECK_EQ(after(cube), after(alike));
        }
        CHECK(met > 0);
      }
    }
  }
}

TEST(a_stage_may_have_more_moves_than_a_word_has_bits) {
  const auto right_obliques = [](const Cube7& cube, Symmetry view) {
    const Kind kind = view.is_mirror_image() ? kRightObliques : kLeftObliques;
    return slots_with_colour(cube[kind], view(kR)) << 1 | uint32_t{view.is_mirror_image()};
  };
  const Puzzle& puzzle = *Puzzle::of_size(7);
  const Stage stage =
      toy::with_plain_weights({.goal = {},
                               .space = {"wide-toy", puzzle.moves, kOuterTurns, {kRL, 3}},
                               .readings = {{{"four", right_obliques}}},
                               .sieve = {{0}}});
  const StageTables tables(stage, toy::store());
  // The last branch of all, and one on each side of the boundary.
  const Moves branches = moves_in(puzzle.moves);
  const Cube7 cube = moved(Cube7(), Moves{branches[98], branches[63], branches[70], branches[9]});
  const Pool pool = after_stage(tables, puzzle, cube);
  CHECK(pool.size() > 0 && pool.shortest() <= 4);
  for (size_t place = 0; place < pool.size(); ++place) {
    // The table cannot tell R from L, since a symmetry exchanges them.
    const uint32_t slots = slots_with_colour(moved(cube, pool[place].moves())[kLeftObliques], kR);
    CHECK(slots == 0xFU << 4 * kR || slots == 0xFU << 4 * kL);
  }
}

TEST(the_inner_pairing_leaves_a_6x6_that_turns_like_a_5x5) {
  const Method method = method_of(6);
  const Stage stage = with_goal(method.stages, "5x5");
  const StageTables tables(stage, toy::store());
  Random random(2);
  for (int trial = 0; trial < 2; ++trial) {
    const Cube7 cube = moved(Cube7(), random_moves(random, 60, stage.space.moves));
    const Pool pool = after_stage(tables, method.puzzle, cube);
    CHECK(pool.size() > 0);
    for (size_t place = 0; place < pool.size(); ++place) {
      const Cube7 read = method.puzzle.as_read(moved(cube, pool[place].moves()));
      CHECK(read[kInnerXCentres] == Cube7()[kInnerXCentres]);
      CHECK(read[kLeftObliques] == read[kRightObliques]);
      for (int slot = 0; slot < kSlots; slot += 2) {
        CHECK_EQ(read[kInnerWings][slot] / 2, read[kInnerWings][slot + 1] / 2);
      }
    }
  }
}

}  // namespace shortcube
