#include "platform/team.hpp"

#include <atomic>
#include <csignal>
#include <latch>

#include "harness.hpp"

namespace shortcube {

TEST(a_team_commits_in_order_until_told_to_stop) {
  for (const size_t threads : {1, 2, 7}) {
    Team team(threads);
    std::vector<size_t> results;
    for (const size_t count : {0, 1, 500, 2000}) {
      size_t committed = 0;
      team.in_order(
          count, results, [](size_t, size_t task, size_t& result) { result = task * task; },
          [&](size_t task, size_t result) {
            CHECK(task == committed && result == task * task);
            return ++committed < 1000;
          });
      CHECK_EQ(committed, std::min<size_t>(count, 1000));
    }
  }
}

TEST(a_team_hands_on_what_a_task_throws_and_can_work_again) {
  Team team(3);
  std::string caught;
  try {
    team.for_each(100, [](size_t task) {
      if (task == 40) throw std::runtime_error("task 40");
    });
  } catch (const std::runtime_error& error) {
    caught = error.what();
  }
  CHECK_EQ(caught, "task 40");
  std::atomic<size_t> sum = 0;
  team.for_each(100, [&](size_t task) { sum += task; });
  CHECK_EQ(sum.load(), 4950U);
}

TEST(all_members_work_at_once_and_only_the_caller_takes_signals) {
  Team team(3);
  std::latch all_here(3);
  std::atomic<int> open_to_signals = 0;
  team.for_each(3, [&](size_t /*task*/) {
    all_here.arrive_and_wait();
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
    open_to_signals += 1 - sigismember(&blocked, SIGINT);
  });
  CHECK_EQ(open_to_signals.load(), 1);
}

}  // namespace shortcube
