// The beam, its expander and its nodes, on the toy stage.
#include "search/beam.hpp"

#include <map>
#include <set>

#include "cube/scrambles.hpp"
#include "search/expander.hpp"
#include "search/toy.hpp"

namespace shortcube {
namespace {

const StageTables& tables() {
  static const StageTables made(toy::stage(), toy::store());
  return made;
}

Keys numbers_of(const Cube& cube) {
  return {tables().numberings[0].number_of(toy::twists(cube, {})),
          tables().numberings[1].number_of(toy::flips(cube, {}))};
}

Pool pool_after(Random& random, size_t length) {
  return Pool::of(three_by_three(),
                  moved(Cube::solved(), random_moves(random, length, kOuterTurns)));
}

std::vector<Moves> moves_handed_on(const Pool& pool, const StageBudget& budget, Work& work) {
  Arena arena(32 << 20);
  const Pool next = run_stage(tables(), pool, budget, arena, work);
  std::vector<Moves> all;
  std::set<uint64_t> cubes;
  for (size_t place = 0; place < next.size(); ++place) {
    const Partial partial = next[place];
    const Cube cube = next.cube_after(partial);
    CHECK(toy::is_at_goal(partial.frame(cube)));
    CHECK(cubes.insert(three_by_three().hash(cube)).second);
    all.emplace_back(partial.moves().begin(), partial.moves().end());
  }
  CHECK(std::ranges::is_sorted(all, {}, &Moves::size));
  return all;
}

}  // namespace

TEST(a_node_gives_back_what_went_in_however_large_its_numbers) {
  Random random(1);
  for (const std::vector<uint32_t>& sizes : std::vector<std::vector<uint32_t>>{
           {1}, {70, 4900}, {1U << 20, 1U << 20, 1U << 30, 1U << 29, 1U << 16, 1U << 18}}) {
    const NodeLayout layout(sizes);
    for (int trial = 0; trial < 100; ++trial) {
      Keys numbers{};
      for (size_t at = 0; at < sizes.size(); ++at) numbers[at] = random.below(sizes[at]);
      const Trail trail = (Trail{random.next()} << 64 | random.next()) & layout.largest_trail();
      const Run run{static_cast<uint16_t>(random.below(1 << Run::kBits))};
      Node node{};
      layout.write(
          node, [&](size_t at) { return numbers[at]; }, run, 7.25, false, trail);
      CHECK(layout.trail_of(node) == trail);
      layout.set_trail(node, layout.largest_trail());
      CHECK(layout.numbers_of(node) == numbers && node.run().index == run.index);
      CHECK(node.distance() == 7.25 && !node.is_at_goal());
    }
  }
}

TEST(a_trail_holds_more_moves_than_a_node_has_room_for) {
  Random random(2);
  const Pool pool = pool_after(random, 0);
  Trails trails(tables(), pool);
  const Moves moves = random_moves(random, Partial::kRoom - 1, kOuterTurns);
  Trail trail = trails.from_start(0, 1);
  int relays = 0;
  for (const Move move : moves) {
    relays += int{trails.is_full(trail)};
    if (trails.is_full(trail)) trail = trails.relayed(trail);
    trails.end_level();
    trail = trails.extended(trail, tables().stage.space.branch_of(move));
  }
  CHECK_EQ(relays, 10);
  CHECK(trails.moves_of(trail) == moves);
  CHECK(trails.partial_of(trail).frame == Symmetry::cycle_axes());
}

TEST(trails_have_one_hash_if_their_origins_and_effects_are_the_same) {
  Random random(2);
  const Pool pool = pool_after(random, 0);
  const Trails trails(tables(), pool);
  std::map<uint64_t, uint64_t> cube_by_hash;
  std::set<uint64_t> cubes;
  std::set<Trail> all;
  for (int trial = 0; trial < 20'000; ++trial) {
    const size_t frame = random.below(2);
    const Moves moves = random_moves(random, 4, kOuterTurns & kHalfTurns);
    Trail trail = trails.from_start(0, frame);
    for (const Move move : moves) {
      trail = trails.extended(trail, tables().stage.space.branch_of(move));
    }
    const uint64_t cube = three_by_three().hash(moved(Cube::solved(), moves)) + frame;
    CHECK_EQ(cube_by_hash.emplace(trails.hash_of_effect(trail), cube).first->second, cube);
    cubes.insert(cube);
    all.insert(trail);
  }
  CHECK_EQ(cube_by_hash.size(), cubes.size());
  CHECK(cubes.size() < all.size());
}

TEST(the_expander_makes_each_child_with_the_look_ups_of_its_cube) {
  Random random(3);
  const Pool pool = pool_after(random, 30);
  const Trails trails(tables(), pool);
  const RunRules rules(three_by_three(), tables().stage.space, kAllMoves);
  Expander expander(tables(), trails, rules, nullptr);
  const Keys numbers = numbers_of(pool.scrambled());
  Node parent{};
  tables().layout.write(
      parent, [&](size_t at) { return numbers[at]; }, {}, 5, false, trails.from_start(0, 0));
  const std::vector parents(100, parent);
  std::multiset<int> moves;
  const Expander::Sink check = [&](const Candidates& batch) {
    for (size_t place = 0; place < batch.size; ++place) {
      const Move move = trails.moves_of(batch.trail_at(place, trails)).at(0);
      moves.insert(move.index);
      for (const size_t lookup : {0, 1}) {
        CHECK_EQ(batch.remoteness[lookup][place],
                 tables().lookups[lookup].at(numbers_of(moved(pool.scrambled(), move))));
      }
    }
  };
  expander.add_children(parents, {}, check);
  CHECK_EQ(expander.finish(check).children, 1800U);
  for (const Move move : moves_in(kOuterTurns)) CHECK_EQ(moves.count(move.index), 100U);
}

TEST(the_sieve_passes_just_the_children_whose_weighted_look_ups_fell_enough) {
  Stage stage = toy::stage();
  stage.sieve = {{0}, {0, 1}};
  const StageTables both(toy::with_plain_weights(stage), toy::store());
  const Cutoffs cutoffs{.weights = {1, 0.5, 0.25}, .sieve = 4.6F};
  const auto weighted = [&](const Cube& cube) {
    return 0.5 * both.lookups[0].at(numbers_of(cube)) + 0.25 * both.lookups[1].at(numbers_of(cube));
  };

  Random random(6);
  std::vector<Sieve::Parent> parents;
  std::vector<uint64_t> expected;
  while (parents.size() < Sieve::kMostParents) {
    const Cube cube = pool_after(random, 30).scrambled();
    const uint64_t allowed = random.below(1 << 18);
    parents.push_back({numbers_of(cube), 5, {{allowed}}});
    expected.push_back(0);
    for (const Move move : moves_in(kOuterTurns)) {
      const bool passes = 5 + weighted(moved(cube, move)) - weighted(cube) <= cutoffs.sieve;
      expected.back() |= uint64_t{passes} << stage.space.branch_of(move) & allowed;
    }
  }
  std::make_unique<Sieve>(both)->sift(parents, cutoffs);
  CHECK(std::ranges::equal(parents, expected, {},
                           [](const auto& parent) { return parent.branches[0]; }));
  CHECK(std::ranges::count(expected, 0) < 16);
}

TEST(a_beam_that_drops_nothing_finds_the_shortest_way) {
  Random random(4);
  for (size_t length = 0; length <= 4; ++length) {
    Work work;
    const auto found = moves_handed_on(pool_after(random, length), {1e5, 1}, work);
    CHECK(found.size() == 1 && found[0].size() <= length);
  }
}

TEST(the_level_that_fills_the_pool_keeps_few_nodes) {
  Random random(5);
  Arena arena(32 << 20);
  Work work;
  std::map<int, size_t> kept;
  run_stage(tables(), pool_after(random, 30), {50'000, 2'000}, arena, work,
            [&](int length, const Node& node, const Trails&) {
              if (!node.is_at_goal()) ++kept[length];
            });
  const int last = kept.rbegin()->first;
  CHECK(kept[last - 1] > 40'000 && kept[last] < 7'000);
}

TEST(a_beam_that_drops_repeats_keeps_fewer_nodes_for_the_same_cubes) {
  Stage stage = toy::stage();
  stage.tuning.drops_repeats = true;
  const StageTables dropping(stage, toy::store());
  Random random(9);
  const Pool pool = pool_after(random, 30);
  const auto nodes_and_cubes = [&](const StageTables& own) {
    Arena arena(32 << 20);
    Work work;
    size_t nodes = 0;
    std::set<std::pair<uint64_t, int>> cubes;
    run_stage(own, pool, {2e5, 1}, arena, work,
              [&](int length, const Node& node, const Trails& trails) {
                if (length != 4) return;
                const Partial partial = trails.partial_of(own.layout.trail_of(node));
                cubes.emplace(three_by_three().hash(pool.cube_after(partial)), partial.frame.index);
                ++nodes;
              });
    return std::pair(nodes, cubes.size());
  };
  // A 3x3 has 43,254 sequences of four moves, which make 43,239 cubes; here in two frames.
  CHECK(nodes_and_cubes(tables()) == std::pair(2 * size_t{43'254}, 2 * size_t{43'239}));
  const auto [nodes, cubes] = nodes_and_cubes(dropping);
  CHECK_EQ(cubes, 2 * 43'239U);
  CHECK(nodes < cubes + 10);
}

TEST(a_beam_does_the_same_work_on_any_number_of_threads) {
  Random random(5);
  const Pool pool = pool_after(random, 30);
  Work alone;
  const auto expected = moves_handed_on(pool, {8000, 500}, alone);
  CHECK(expected.size() > 100);
  for (const size_t threads : {2, 5}) {
    Team team(threads);
    Work work;
    CHECK(moves_handed_on(pool, {.level_size = 8000, .pool_size = 500, .team = &team}, work) ==
          expected);
    CHECK(work.children == alone.children && work.scored == alone.scored);
  }
}

}  // namespace shortcube
