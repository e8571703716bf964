// The beam's parts that need no tables.
#include <cmath>

#include "cube/scrambles.hpp"
#include "harness.hpp"
#include "search/cutoffs.hpp"
#include "search/held_cubes.hpp"
#include "search/level.hpp"
#include "search/pace.hpp"
#include "search/screen.hpp"

namespace shortcube {
namespace {

Partial partial_by(const Moves& moves) {
  Partial partial;
  partial.add_stage(moves, {});
  return partial;
}

Sample sample_of_children(Random& random) {
  Sample sample{.children_per_sampled = 10};
  for (int count = 0; count < 20'000; ++count) {
    const SieveTerms terms{5 + random.fraction(), 8 * random.fraction()};
    sample.children.push_back({terms, terms[0] + terms[1] / 2 + random.fraction() / 2});
  }
  return sample;
}

bool passes(const Sample::Child& child, const Cutoffs& cutoffs) {
  return child.terms[0] * cutoffs.weights[0] + child.terms[1] * cutoffs.weights[1] <= cutoffs.sieve;
}

constexpr StageTuning kSteady{.full_levels = 6, .total_levels = 11, .parent_nanoseconds = 350};
constexpr StageTuning kTapering{.full_levels = 5, .taper = 0.8, .parent_nanoseconds = 530};

}  // namespace

TEST(a_pool_weighs_cubes_by_length) {
  const Move up = Move::of(kUD, kNear, 1);
  Pool pool(five_by_five(), Cube::solved(), 14);
  pool.add(partial_by({up}));
  for (const Move move : moves_in(moves_on(kRL) & kMovesOfFive)) pool.add(partial_by({up, move}));
  CHECK(pool.is_full());
  CHECK_EQ(pool.of_length(2).size, 13U);
  CHECK(std::abs(pool.effective_length() - (1 - std::log(2) / std::log(13))) < 1e-9);
  CHECK(std::abs(pool.worth_of(1) / pool.worth_of(2) - 20) < 1e-9);
  CHECK(std::abs(pool.worth_of(1) + 13 * pool.worth_of(2) - 14) < 1e-9);
  pool.count_left_out(2, 26);
  CHECK(pool.size() == 14 && pool.found() == 40);
  CHECK(std::abs(pool.effective_length() - (1 - std::log(4) / std::log(13))) < 1e-9);
  CHECK(std::abs(pool.worth_of(1) + 39 * pool.worth_of(2) - 14) < 1e-9);
}

TEST(a_pool_gives_back_what_it_was_given) {
  Random random(1);
  Pool pool(five_by_five(), Cube::solved(), 100);
  std::vector<Partial> given;
  for (const size_t length : {3, 3, 4, 7, 7, 9}) {
    Partial& partial = given.emplace_back();
    partial.add_stage(random_moves(random, 2, kMovesOfFive), Symmetry::cycle_axes());
    partial.add_stage(random_moves(random, length, kMovesOfFive), Symmetry::at(random.below(48)));
    pool.add(partial);
  }
  CHECK_EQ(pool.size(), given.size());
  for (size_t place = 0; place < given.size(); ++place) {
    const Partial kept = pool[place];
    CHECK(kept.frame == given[place].frame);
    for (const int stage : {0, 1}) {
      CHECK(std::ranges::equal(kept.moves_of_stage(stage), given[place].moves_of_stage(stage)));
    }
  }
  CHECK_EQ(pool.of_length(9).first, 3U);
  CHECK_EQ(pool.of_length(9).size, 2U);
  CHECK_EQ(pool.of_length(7).size, 0U);
}

TEST(cubes_that_share_moves_are_stored_in_a_few_bytes_and_made_again_in_any_frame) {
  Random random(2);
  const Cube7 scrambled = moved(Cube7(), random_scramble(random, 7));
  for (const Puzzle* puzzle : {&four_by_four(), &five_by_five(), Puzzle::of_size(7)}) {
    Pool pool(*puzzle, scrambled, 1000);
    std::vector<Partial> given;
    while (!pool.is_full()) {
      const bool is_new = given.size() % 100 == 0;
      Partial partial = is_new ? Partial{} : given.back();
      if (is_new) partial.begin_stage(30, Symmetry::at(random.below(48)));
      const int shared = is_new ? 0 : 27 + static_cast<int>(random.below(3));
      for (int place = shared; place < partial.length; ++place) {
        partial.set_move(place, random_moves(random, 1, puzzle->moves).front());
      }
      pool.add(partial, shared);
      given.push_back(partial);
    }
    CHECK(given.size() == 1000 && pool.bytes() < 5000);

    HeldCubes held(pool);
    Pool::Reader reader(pool, 7);
    for (size_t place = 7; place < given.size(); ++place) {
      if (place > 7) reader.advance();
      CHECK(std::ranges::equal(pool[place].moves(), given[place].moves()));
      held.go_to(reader.partial(), reader.shared_moves());
      const Symmetry frame = Symmetry::at(random.below(2) * random.below(48));
      const Cube7 expected = given[place].frame.then(frame)(moved(scrambled, given[place].moves()));
      CHECK_EQ(puzzle->hash(held.read_in(frame)), puzzle->hash(puzzle->as_read(expected)));
    }
  }
}

TEST(a_pool_of_cubes_that_share_nothing_is_full_when_its_bytes_are) {
  Pool pool(five_by_five(), Cube::solved(), 100'000);
  const Partial longest = partial_by(Moves(Partial::kRoom - 1));
  for (size_t count = 0; count < pool.capacity(); ++count) pool.add(longest);
  CHECK(pool.is_full() && pool.size() < pool.capacity() && pool.bytes() <= pool.bytes_reserved());
}

TEST(a_bar_passes_its_share_and_those_are_the_highest) {
  Random random(3);
  Bar bar;
  bar.set_share(0.2);
  int passed = 0;
  for (int shown = 0; shown < 20'000; ++shown) {
    const float doublings = 10 * random.fraction() - 5;
    const bool passes = bar.is_passed_by(Promise::ByFrame{0, std::exp2(doublings)});
    passed += int{passes};
    if (shown > 2000 && std::abs(doublings - 3) > 0.3) CHECK_EQ(passes, doublings > 3);
  }
  CHECK(passed > 3800 && passed < 4500);
}

TEST(a_level_sorts_by_bucket_and_stops_when_memory_runs_out) {
  Arena arena(3 * kPageNodes * sizeof(Node));
  Level level(arena);
  level.add(7, {{0, 7}, 0, 1});
  for (size_t count = 0; count < 5 * kPageNodes; ++count) level.add(2, {{0, 2}, 0, 1});
  CHECK_EQ(level.size(), 2 * kPageNodes + 1);
  const std::vector<Pages> buckets = level.take_buckets();
  CHECK(buckets.size() == 2 && buckets[0].size() == 2 && nodes_in(buckets[1]) == 1);
  CHECK(buckets[0][0].front().words[1] == 2 && buckets[1][0].front().words[1] == 7);
  arena.give_back(buckets[0][1].data());
  level.add(0, {});
  CHECK_EQ(level.size(), 1U);
}

TEST(cutoffs_keep_the_width_and_sieve_out_most_of_the_rest) {
  Random random(7);
  const Sample sample = sample_of_children(random);
  const Cutoffs cutoffs = sample.cutoffs(10'000, 0.9F);
  CHECK(std::abs(cutoffs.weights[0] - 1) < 0.05 && std::abs(cutoffs.weights[1] - 0.5) < 0.05);
  int passed = 0;
  int kept = 0;
  for (const Sample::Child& child : sample.children) {
    if (!passes(child, cutoffs)) continue;
    ++passed;
    kept += child.rank <= cutoffs.rank ? 1 : 0;
  }
  CHECK(kept > 980 && kept < 1020);
  CHECK(passed < 2000);
  CHECK(sample.cutoffs(1e6, 0.9F).rank == Cutoffs::kKeepAll);
}

TEST(a_level_that_keeps_hardly_any_children_still_has_a_sieve) {
  Random random(8);
  const Sample sample = sample_of_children(random);
  const Cutoffs cutoffs = sample.cutoffs(30, 0.9F);
  const auto passed = std::ranges::count_if(
      sample.children, [&](const Sample::Child& child) { return passes(child, cutoffs); });
  CHECK(passed >= 14 && passed < 200);
}

TEST(a_beam_rises_stays_full_and_tapers) {
  const StageTuning tuning{.rising_levels = 4, .full_levels = 6, .taper = 0.5, .total_levels = 8};
  const std::array sizes{0.64e6, 1.6e6, 4e6, 4e6, 4e6, 2e6, 1e6, 1e6};
  for (size_t at = 0; at < sizes.size(); ++at) {
    CHECK(std::abs(size_at(tuning, static_cast<double>(at + 2), 4e6) - sizes[at]) < 1);
  }
  CHECK_EQ(size_at(tuning, 2, 10'000), 10'000.0);  // a narrow one is full sooner
}

TEST(the_pace_narrows_with_the_time_left_and_the_speed_seen) {
  const Pace::Backlog backlog{1000, 0, 1e12};
  CHECK_EQ(Pace(kSteady, {5000, 1}, 20).level_size(22, backlog), 5000.0);
  CHECK_EQ(Pace(kSteady, {5000, 1, now() - 1, now()}, 20).level_size(22, backlog),
           Pace::kNarrowest);
  Pace pace(kSteady, {1e12, 1, now() + 1000, now() + 2000}, 20);
  pace.parent_rate.record(100'000'000, 100);
  const double before = pace.level_size(22, backlog);
  pace.parent_rate.record(50'000'000, 350);  // four times as slow, on the weighted average
  CHECK(std::abs(before / pace.level_size(22, backlog) - 4) < 0.3);
}

TEST(a_stage_starts_from_the_speed_that_the_last_ones_measured) {
  Slowness slowness;
  CHECK_EQ(slowness.factor(), 1.0);
  slowness.record(5, 15);
  CHECK(std::abs(slowness.factor() - 3) < 0.1);
  StageBudget budget{1e12, 1, now() + 1000, now() + 2000};
  const double unwarned = Pace(kSteady, budget, 20).level_size(22, {1000, 0, 1e12});
  budget.slowness = slowness.factor();
  CHECK(std::abs(unwarned / Pace(kSteady, budget, 20).level_size(22, {1000, 0, 1e12}) - 3) < 0.2);

  slowness.record(0.1, 1000);  // a stall
  CHECK_EQ(slowness.factor(), 4.0);
}

TEST(parents_that_overrun_a_stage_do_not_squeeze_the_next_level_to_nothing) {
  const Pace pace(kTapering, {4e6, 1000, now() + 1, now() + 500}, 0);
  CHECK(pace.level_size(6, {100'000'000, 0, 1e9}) > 100'000);
}

TEST(a_growing_beam_warns_of_a_slow_machine) {
  Pace pace(kTapering, {4e6, 1000, now() + 8, now() + 50}, 0);
  const double guess = pace.parent_rate.seconds_each();
  pace.record_level(9'000, 420'000, 0.04);
  CHECK_EQ(pace.parent_rate.seconds_each(), guess);
  pace.record_level(9'000, 420'000, 0.2);
  CHECK(pace.parent_rate.seconds_each() > 3 * guess);
}

TEST(a_growing_beam_takes_back_the_warning_of_a_stall) {
  Pace pace(kTapering, {4e6, 1000, now() + 8, now() + 50}, 0);
  const double guess = pace.parent_rate.seconds_each();
  pace.record_level(60, 3'000, 0.5);
  CHECK(pace.parent_rate.seconds_each() > 20 * guess);
  pace.record_level(100'000, 4'000'000, 0.4);
  CHECK(pace.parent_rate.seconds_each() < 2 * guess);
}

TEST(a_stage_ends_when_a_level_has_brought_enough_or_the_crest_has_passed) {
  CHECK(has_arrived({.enough = 0.2}, 64'000, 30'000, 2'000));
  CHECK(!has_arrived({.enough = 0.2}, 64'000, 10'000, 2'000));
  CHECK(has_arrived({.enough = 0.1}, 64'000, 10'000, 2'000));
  CHECK(has_arrived({.enough = 0.2}, 64'000, 1'500, 2'000));
  CHECK(!has_arrived({.enough = 0.2}, 64'000, 100, 500));  // a lucky few are no crest
}

}  // namespace shortcube
