// Threads that share out tasks, in such a way that their number changes no result.
#pragma once

#include <pthread.h>

#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <vector>

namespace shortcube {

// The cores that this process may use.
size_t usable_cores();

class Team {
 public:
  // The thread that gives out tasks is member 0. If the system refuses a thread, there are fewer.
  explicit Team(size_t members);
  ~Team();
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;

  // Just the calling thread. Any number of threads can use it at once.
  static Team& alone();

  size_t size() const { return threads_.size() + 1; }
  // How many members can run at once.
  double cores() const { return static_cast<double>(std::min(size(), usable_cores())); }

  // Any member does `work(member, task, result)` for each task from 0 to `count`. The calling
  // thread then does `commit(task, result)`, in the tasks' order, until that returns false. A
  // result is reused by later tasks. If either throws, so does this, once all work has ended.
  template <class Result, class Work, class Commit>
  void in_order(size_t count, std::vector<Result>& results, Work work, Commit commit) {
    results.resize(size() == 1 ? 1 : kResultsPerMember * size());
    const auto result_of = [&](size_t task) -> Result& { return results[task % results.size()]; };
    run({count, results.size(),
         [&](size_t member, size_t task) { work(member, task, result_of(task)); },
         [&](size_t task) { return commit(task, result_of(task)); }});
  }

  // For tasks that need no order.
  void for_each(size_t count, const std::function<void(size_t task)>& work);

 private:
  // So that members can go on while one is slow.
  static constexpr size_t kResultsPerMember = 4;

  struct Job {
    size_t count;
    size_t lead;  // the most tasks that may be begun but not committed
    std::function<void(size_t member, size_t task)> work;
    std::function<bool(size_t task)> commit;
  };
  using Lock = std::unique_lock<std::mutex>;

  void run(const Job& job);
  void commit_all(const Job& job, Lock& lock);
  void serve();
  bool can_begin_task() const;
  void do_task(size_t member, Lock& lock);

  std::vector<pthread_t> threads_;
  std::mutex mutex_;  // guards all below
  std::condition_variable changed_;
  size_t members_named_ = 1;
  bool disbanded_ = false;
  const Job* job_ = nullptr;
  size_t begun_ = 0;
  size_t committed_ = 0;
  size_t busy_ = 0;
  std::vector<bool> is_done_;  // by task, modulo the lead
  std::exception_ptr failure_;
};

}  // namespace shortcube
