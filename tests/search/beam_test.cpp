// The beam, its expander and its nodes, on the toy stage.
#include "search/beam.hpp"

#include <functional>
#include <map>
#include <set>

#include "cube/scrambles.hpp"
#include "search/expander.hpp"
#include "search/toy.hpp"
#include "search/twins.hpp"

namespace shortcube {
namespace {

const StageTables& tables() {
  static const StageTables made = [] {
    Stage stage = toy::stage();
    stage.tuning.drops_repeats = true;
    return StageTables(stage, toy::store());
  }();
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
  const Pool next = run_stage(tables(), nullptr, pool, budget, arena, work);
  std::vector<Moves> all;
  std::set<std::pair<uint64_t, int>> cubes;
  for (size_t place = 0; place < next.size(); ++place) {
    const Partial partial = next[place];
    const Cube cube = next.cube_after(partial);
    CHECK(toy::is_at_goal(partial.frame(cube)));
    cubes.emplace(three_by_three().hash(cube), partial.frame.index);
    all.emplace_back(partial.moves().begin(), partial.moves().end());
  }
  CHECK(cubes.size() >= all.size() - all.size() / 50);  // a few repeats are forgotten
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
      const Link link{random.below(UINT32_MAX), static_cast<uint8_t>(random.below(128))};
      const Run run{static_cast<uint16_t>(random.below(1 << Run::kBits))};
      Node node{};
      layout.write(
          node, [&](size_t at) { return numbers[at]; }, run, 7.25, false, link, 3);
      CHECK(node.link().from == link.from && node.link().branch == link.branch && node.trails == 3);
      CHECK(layout.numbers_of(node) == numbers && node.run().index == run.index);
      CHECK(node.distance() == 7.25 && !node.is_at_goal());
    }
  }
}

TEST(twins_become_one_node_with_all_their_links_and_trails) {
  Random random(2);
  const NodeLayout layout(std::array{50U, 1U << 30, 1U << 30, 1U << 30});
  struct Expected {
    std::multiset<uint32_t> parents;
    std::set<uint16_t> runs;
  };
  std::map<Keys, Expected> expected;
  Arena arena(8 << 20);
  Level level(arena);
  for (uint32_t parent = 0; parent < 30'000; ++parent) {
    const Keys numbers{random.below(50), random.below(5), random.below(5), random.below(10)};
    const Run run{static_cast<uint16_t>(1 + random.below(2))};
    Node node{};
    layout.write(
        node, [&](size_t at) { return numbers[at]; }, run, 5, false, {parent, 3}, 2);
    level.add(numbers[0] % 7, node);
    expected[numbers].parents.insert(parent);
    expected[numbers].runs.insert(run.index);
  }
  Trails trails;
  Team team(2);
  const Pages merged = merge_twins(level, trails.add_level(4, level.size()), arena, team);
  CHECK_EQ(nodes_in(merged), expected.size());
  for (const Page page : merged) {
    for (const Node& node : page) {
      const auto& [parents, runs] = expected.at(layout.numbers_of(node));
      std::multiset<uint32_t> linked;
      for (const Link link : trails.to_node(4, node.place)) linked.insert(uint32_t{link.from});
      CHECK(linked == parents && node.trails == 2.0F * static_cast<float>(parents.size()));
      CHECK_EQ(node.run().index, runs.size() == 1 ? *runs.begin() : 0);
    }
  }
}

TEST(the_expander_makes_each_child_with_the_look_ups_of_its_cube) {
  Random random(3);
  const Pool pool = pool_after(random, 30);
  const RunRules rules(three_by_three(), tables().stage.space, kAllMoves);
  Expander expander(tables(), pool, rules, nullptr);
  const Keys numbers = numbers_of(pool.scrambled());
  Node parent{};
  tables().layout.write(
      parent, [&](size_t at) { return numbers[at]; }, {}, 5, false, {}, 1);
  const std::vector parents(100, parent);
  std::multiset<int> moves;
  const Expander::Sink check = [&](const Candidates& batch) {
    for (size_t place = 0; place < batch.size; ++place) {
      const Move move = moves_in(kOuterTurns).at(batch.branch[place]);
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
  const Cutoffs cutoffs{.weights = {1, -1, 0.5, 0.25}, .sieve = 3.6F};
  const auto weighted = [&](const Cube& cube) {
    return 0.5 * both.lookups[0].at(numbers_of(cube)) + 0.25 * both.lookups[1].at(numbers_of(cube));
  };

  Random random(6);
  std::vector<Sieve::Parent> parents;
  std::vector<uint64_t> expected;
  while (parents.size() < Sieve::kMostParents) {
    const Cube cube = pool_after(random, 30).scrambled();
    const uint64_t allowed = random.below(1 << 18);
    parents.push_back({numbers_of(cube), 5, 1, {{allowed}}});
    expected.push_back(0);
    for (const Move move : moves_in(kOuterTurns)) {
      const bool passes = 5 - 1 + weighted(moved(cube, move)) - weighted(cube) <= cutoffs.sieve;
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
  run_stage(tables(), nullptr, pool_after(random, 30), {50'000, 2'000}, arena, work,
            [&](const LevelReport& level) {
              kept[level.length] = level.trails.of_level(level.length).size();
            });
  CHECK(kept.at(6) > 40'000 && kept.rbegin()->second < 7'000);
}

TEST(a_beam_that_drops_nothing_hands_on_every_cube_that_a_plain_search_finds) {
  const Moves first_moves{Move::of(kRL, kNear, 1), Move::of(kUD, kNear, 1),
                          Move::of(kFB, kNear, 1)};
  const Pool pool = Pool::of(three_by_three(), moved(Cube::solved(), first_moves));
  const RunRules rules(three_by_three(), tables().stage.space, kAllMoves);
  constexpr size_t kLongest = 5;
  std::set<uint64_t> expected;
  const std::function<void(Symmetry, const Cube&, Run, size_t)> search =
      [&](Symmetry frame, const Cube& cube, Run run, size_t left) {
        if (toy::is_at_goal(cube)) {
          expected.insert(three_by_three().hash(frame.inverse()(cube)));
          return;
        }
        for (const Move move : left > 0 ? moves_in(kOuterTurns) : Moves{}) {
          if (!rules.branches_after(run).has(tables().stage.space.branch_of(move))) continue;
          search(frame, moved(cube, move), run.then(move), left - 1);
        }
      };
  for (const Symmetry frame : tables().stage.frames)
    search(frame, frame(pool.scrambled().outer()), {}, kLongest);

  Work work;
  std::set<uint64_t> found;
  for (const Moves& moves : moves_handed_on(pool, {2e5, 1000}, work)) {
    if (moves.size() <= kLongest)
      found.insert(three_by_three().hash(moved(pool.scrambled(), moves)));
  }
  CHECK(expected.size() > 5 && found == expected);
  CHECK(work.parents < work.kept);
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
