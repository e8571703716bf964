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

TEST(the_planner_shares_out_all_the_time_and_no_more_than_the_memory) {
  for (const size_t stages : {1, 3, 9}) {
    const Planner planner({three_by_three(), std::vector(stages, toy::stage()), {"", nullptr}});
    const double width = planner.width_in_time(0, 60);
    double seconds = 0;
    for (size_t stage = 0; stage <= stages; ++stage) {
      seconds += width * planner.seconds_per_width(stage);
    }
    CHECK(std::abs(seconds - 60) < 1e-6);

    constexpr size_t kBytes = 500'000'000;
    const double widest = planner.width_in_memory(kBytes, 2);
    const size_t used = planner.arena_bytes(2 * widest) + planner.pool_bytes(widest);
    CHECK(used <= kBytes && used > kBytes / 100 * 98);
  }
}

TEST(tables_larger_than_the_memory_still_leave_a_little_for_the_search) {
  CHECK_EQ(memory_beside(1'000'000'000, 1'900'000'000), 840'000'000U);
  CHECK_EQ(memory_beside(5'000'000'000, 1'900'000'000), 50'000'000U);
}

}  // namespace shortcube
