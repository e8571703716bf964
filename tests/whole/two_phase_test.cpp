// The 3x3's short cuts lose no solution.
#include <set>

#include "cube/scrambles.hpp"
#include "two_phase/phase1_search.hpp"
#include "two_phase/search.hpp"
#include "whole/tables.hpp"

namespace shortcube {
namespace {

using Ends = std::set<std::pair<Slots, Slots>>;

int distance_of(const Phase1Graph& graph, const Cube3& cube) {
  const auto [edges, twists] = Phase1Graph::keys_of(cube);
  return graph.distance_of({graph.edges.number_of(edges), graph.twists.number_of(twists)});
}

// A plain search on whole cubes. Like the real one, it avoids the goal in the last five moves, and
// leaves a last half turn to phase 2.
void add_ends(const Phase1Graph& graph, const Cube3& cube, int left, const Move* last, Ends& ends) {
  const int distance = distance_of(graph, cube);
  if (distance > left || (distance == 0 && left > 0 && left < 5)) return;
  if (left == 0) {
    ends.emplace(cube.halves, cube.corners);
    return;
  }
  for (const Move move : moves_in(kOuterTurns)) {
    if (last != nullptr && !may_follow(*last, move)) continue;
    if (left == 1 && last != nullptr && last->axis() == move.axis() && last->is_half_turn())
      continue;
    add_ends(graph, cube.then(Cube3::of(move)), left - 1, &move, ends);
  }
}

Ends ends_listed(const Phase1& phase1, const Cube3& cube, int length, int in_both_phases) {
  Ends ends;
  const auto add = [&](uint32_t /*tag*/, const Moves& moves) {
    const Cube3 end = cube.then(Cube3::of(moved(Cube::solved(), moves)));
    CHECK(distance_of(phase1.graph, end) == 0 && std::ssize(moves) == length);
    ends.emplace(end.halves, end.corners);
  };
  Phase1Search search(phase1, add, [](size_t /*nodes*/) { return true; });
  search.add(cube, Order::of(cube), {length, length, in_both_phases}, 0);
  search.finish();
  return ends;
}

Cube3 random_cube(Random& random, size_t length, MoveSet moves) {
  return Cube3::of(moved(Cube::solved(), random_moves(random, length, moves)));
}

}  // namespace

TEST(phase_1_lists_every_solution_that_a_plain_search_finds) {
  TableStore store(tables(), TableStore::Mode::kRead);
  const Phase1 phase1(store);
  Random random(3);
  for (const int length : {5, 7, 8, 9, 10, 11, 11, 11, 11, 11}) {
    const Cube3 cube = random_cube(random, length == 11 ? 30 : length, kOuterTurns);
    Ends expected;
    add_ends(phase1.graph, cube, length, nullptr, expected);
    CHECK(length < 11 || !expected.empty());
    CHECK(std::ranges::includes(ends_listed(phase1, cube, length, 99), expected));
  }
}

TEST(phase_1_keeps_a_solution_that_phase_2_can_finish_and_drops_nearly_all_others) {
  TableStore store(tables(), TableStore::Mode::kRead);
  const Phase1 phase1(store);
  constexpr int kLength = 11;
  Random random(5);
  for (int limit = 0; limit <= 5; ++limit) {
    const Cube3 cube = random_cube(random, 30, kOuterTurns);
    const Ends all = ends_listed(phase1, cube, kLength, 99);
    for (int trial = 0; trial < 20; ++trial) {
      // The same cube with its pieces renamed, so that one of the solutions ends near solved.
      const auto [halves, corners] = *std::next(all.begin(), random.below(all.size()));
      const Cube3 near = random_cube(random, limit, kPhase2Moves);
      const Cube3 renamed = near.then(Cube3{halves, corners}.inverse()).then(cube);
      const Ends kept = ends_listed(phase1, renamed, kLength, kLength + limit);
      CHECK(kept.contains({near.halves, near.corners}));
      CHECK(kept.size() < 10 + all.size() / 20);
    }
  }
}

TEST(one_search_for_a_family_keeps_what_finishes_any_member_and_little_else) {
  TableStore store(tables(), TableStore::Mode::kRead);
  const Phase1 phase1(store);
  constexpr int kLength = 11;
  Random random(6);
  for (int trial = 0; trial < 12; ++trial) {
    const Cube3 cube = random_cube(random, 30, kOuterTurns);
    const Ends all = ends_listed(phase1, cube, kLength, 99);
    // Each member is the cube with its pieces renamed, so that one of its ends is as near solved as
    // the member's length allows.
    constexpr int kMostMoves = 3;
    Family family{.frame = {}, .inverse = cube, .members = {}};
    Ends wanted;
    for (int length = 0; length <= kMostMoves; ++length) {
      const auto [halves, corners] = *std::next(all.begin(), random.below(all.size()));
      const Cube3 near = random_cube(random, kMostMoves - length, kPhase2Moves);
      const Cube3 renamed = near.then(Cube3{halves, corners}.inverse()).then(cube);
      family.members.push_back({Order::of(renamed), 0, length});
      wanted.emplace(halves, corners);
    }
    FamilyFilter filter;
    filter.fill(family, kMostMoves);

    Ends kept;
    const auto add = [&](uint32_t /*tag*/, const Moves& moves) {
      const Cube3 end = cube.then(Cube3::of(moved(Cube::solved(), moves)));
      kept.emplace(end.halves, end.corners);
    };
    Phase1Search search(phase1, add, [](size_t /*nodes*/) { return true; });
    for (int branch = 0; branch < Phase1Graph::kMoveCount; ++branch) {
      search.search_for_family(cube, kLength, 1U << branch, filter);
    }
    CHECK(std::ranges::includes(kept, wanted));
    CHECK(kept.size() < 10 + all.size() / 20);
  }
}

TEST(cubes_are_a_family_on_each_axis_whose_phase_2_has_their_last_moves) {
  Random random(7);
  const Cube scrambled = moved(Cube::solved(), random_moves(random, 30, kOuterTurns));
  const auto sizes_of_families = [&](MoveSet last_moves) {
    Pool pool(three_by_three(), scrambled, 18);
    for (const Move move : moves_in(last_moves)) {
      Partial partial;
      partial.add_stage(std::array{move}, {});
      pool.add(partial);
    }
    std::multiset<size_t> sizes;
    for (const Family& family : families_in(pool, kNever)) sizes.insert(family.members.size());
    return sizes;
  };
  CHECK(sizes_of_families(kOuterTurns & kHalfTurns) == std::multiset<size_t>{6, 6, 6});
  // On the other two axes U goes with U', and D with D'.
  CHECK(sizes_of_families(kPhase2Moves) == std::multiset<size_t>{2, 2, 2, 2, 6, 6, 10});
}

TEST(the_two_phase_search_proves_short_3x3_solutions) {
  TableStore store(tables(), TableStore::Mode::kRead);
  const TwoPhase two_phase(store);
  Random random(12);
  for (size_t length = 0; length <= 10; ++length) {
    const Cube cube = moved(Cube::solved(), random_moves(random, length, kOuterTurns));
    Moves best;
    const auto outcome = two_phase.finish(Pool::of(three_by_three(), cube), {UINT64_MAX},
                                          [&](const Partial&, const Moves& moves) {
                                            CHECK(moved(cube, moves) == Cube::solved());
                                            best = moves;
                                          });
    CHECK(outcome.exhausted);
    CHECK(best.size() <= length && moved(cube, best) == Cube::solved());
  }
}

TEST(the_finish_filter_passes_every_near_cube_and_few_others) {
  TableStore store(tables(), TableStore::Mode::kRead);
  const FinishFilter filter(store);
  Random random(4);
  const auto passes = [&](size_t length, int limit) {
    return filter.may_finish(Order::of(random_cube(random, length, kPhase2Moves)).key(), limit);
  };
  for (int limit = 0; limit <= FinishFilter::kLongest; ++limit) {
    int far_cubes_passed = 0;
    for (int trial = 0; trial < 500; ++trial) {
      CHECK(passes(random.below(limit + 1), limit));
      far_cubes_passed += passes(60, limit) ? 1 : 0;
    }
    CHECK(far_cubes_passed < 15);
  }
  CHECK(passes(60, 18));
}

}  // namespace shortcube
