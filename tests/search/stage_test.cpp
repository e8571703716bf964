// Making a stage checks its limits, and the planner keeps within its own.
#include "search/plan.hpp"
#include "search/toy.hpp"
#include "text/refusal.hpp"

namespace shortcube {
namespace {

template <class Action>
std::string fault_of(Action action) {
  try {
    action();
  } catch (const std::logic_error& error) {
    return error.what();
  }
  return "";
}

template <class Change>
std::string fault_after(Change change) {
  Stage stage = toy::stage();
  change(stage);
  return fault_of([&] { const StageTables tables(stage, toy::store()); });
}

}  // namespace

TEST(a_stage_that_passes_a_limit_is_refused) {
  CHECK_EQ(fault_after([](Stage&) {}), "");
  CHECK_HAS(fault_after([](Stage& it) { it.readings.resize(kMostReadings + 1, it.readings[0]); }),
            "readings");
  CHECK_HAS(fault_after([](Stage& it) { it.sieve.resize(kMostSieveLookups + 1); }), "its sieve");
  CHECK_HAS(fault_after([](Stage& it) { it.lookups.resize(kMostLookups); }), "look-ups, not");
  CHECK_HAS(fault_after([](Stage& it) { it.frames.clear(); }), "frames");
  CHECK_HAS(fault_after([](Stage& it) { it.lookups = {{0, 2}}; }), "that it lacks");
  CHECK_HAS(fault_of([] { NodeLayout(std::vector(6, UINT32_MAX)); }), "do not fit");
  CHECK_HAS(fault_of([] { PairLayout::checked_size(1 << 16, 1 << 16); }), "too large");
}

TEST(weights_for_other_look_ups_damping_or_setback_are_refused) {
  CHECK_HAS(fault_after([](Stage& it) { std::swap(it.sieve, it.lookups); }), "no weights");
  CHECK_HAS(fault_after([](Stage& it) { it.lookups = {{0, 1}}; }), "no weights");
  CHECK_HAS(fault_after([](Stage& it) { it.tuning.damping = 0.5; }), "no weights");
  CHECK_HAS(fault_after([](Stage& it) { it.tuning.setback.penalty = 0; }), "no weights");
  CHECK_EQ(fault_after([](Stage& it) { it.tuning.taper = 0.5; }), "");
}

TEST(the_planner_shares_out_all_the_time_and_gives_every_stage_one_width) {
  const FinisherRecipe finisher{{}, nullptr, 0};
  for (const size_t stages : {1, 3, 9}) {
    Stage with_no_pool = toy::stage();
    with_no_pool.tuning.pool_share = 0;
    const Planner planner({three_by_three(), std::vector(stages, with_no_pool), finisher});
    const double width = planner.share_for(0, 1, 60).width;
    double seconds = 60;
    for (size_t stage = 0; stage < stages; ++stage) {
      const Planner::Share share = planner.share_for(stage, 1, seconds);
      CHECK(std::abs(share.width / width - 1) < 1e-6);
      seconds -= share.seconds;
    }
    const double to_finish = width * finisher.nodes_per_width * finisher.node_nanoseconds * 1e-9;
    CHECK(to_finish > 0 && std::abs(seconds - to_finish) < 1e-6);
  }
}

TEST(a_stage_gets_time_to_start_its_pool_but_never_most_of_what_is_left) {
  Stage stage = toy::stage();
  stage.tuning.cube_nanoseconds = 1000;
  const Planner planner({three_by_three(), std::vector(5, stage), {{}, nullptr, 0}});
  const auto seconds_with = [&](size_t cubes) { return planner.share_for(1, cubes, 60).seconds; };
  const double more = seconds_with(5'000'000) - seconds_with(0);
  CHECK(more > 3.5 && more < 5);
  CHECK(seconds_with(5'000'000'000) < 30);
}

TEST(a_stage_that_is_choosy_costs_the_time_to_find_what_it_leaves_out) {
  const auto width_with = [](float choosiness) {
    std::vector stages(2, toy::stage());
    stages[1].omens = Omens{kUD, true, choosiness};
    return Planner({three_by_three(), stages, {{}, nullptr, 0}}).share_for(0, 1, 60).width;
  };
  CHECK(width_with(100) < 0.8 * width_with(1));
}

TEST(short_memory_takes_a_stages_headroom_first_and_then_its_width) {
  const Planner planner({three_by_three(), {toy::stage()}, {{}, nullptr, 0}});
  const auto room_in = [&](size_t bytes) {
    const Planner::Room room = planner.room_for(0, 1e6, 2, bytes);
    CHECK(room.bytes <= bytes && room.bytes > arena_bytes(room.level_size));
    return room;
  };
  const Planner::Room ample = room_in(500'000'000);
  CHECK(ample.level_size == 2e6 && ample.pool_size == 1'000'000);
  const Planner::Room tight = room_in(150'000'000);
  CHECK(tight.level_size > 1e6 && tight.pool_size == 1'000'000 && tight.bytes > 147'000'000);
  const Planner::Room narrow = room_in(50'000'000);
  CHECK(narrow.level_size < 1e6 && narrow.pool_size < 1'000'000 && narrow.bytes > 49'000'000);
  CHECK(planner.room_for(0, kNever, 2, 50'000'000).bytes <= 50'000'000);
}

TEST(tables_larger_than_the_memory_still_leave_a_little_for_the_search) {
  CHECK_EQ(memory_beside(1'000'000'000, 1'900'000'000), 840'000'000U);
  CHECK_EQ(memory_beside(5'000'000'000, 1'900'000'000), 50'000'000U);
}

}  // namespace shortcube
