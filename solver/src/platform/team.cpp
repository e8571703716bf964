#include "platform/team.hpp"

#include <sched.h>

#include <algorithm>
#include <csignal>
#include <utility>

namespace shortcube {
namespace {

// A cap on address space counts every stack in full, and std::thread's would be 8 MB.
constexpr size_t kStackBytes = 1 << 20;

}  // namespace

size_t usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

Team::Team(size_t members) {
  if (members <= 1) return;
  threads_.reserve(members);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  // Threads inherit this mask, so the program's handlers run only on its own threads.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const auto start = [](void* team) -> void* {
    static_cast<Team*>(team)->serve();
    return nullptr;
  };
  pthread_t thread{};
  while (size() < members && pthread_create(&thread, &attributes, start, this) == 0) {
    threads_.push_back(thread);
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  pthread_attr_destroy(&attributes);
}

Team::~Team() {
  {
    const Lock lock(mutex_);
    disbanded_ = true;
  }
  changed_.notify_all();
  for (const pthread_t thread : threads_) pthread_join(thread, nullptr);
}

Team& Team::alone() {
  static Team team(1);
  return team;
}

void Team::for_each(size_t count, const std::function<void(size_t task)>& work) {
  run({count, std::max<size_t>(count, 1), [&](size_t /*member*/, size_t task) { work(task); },
       [](size_t /*task*/) { return true; }});
}

void Team::run(const Job& job) {
  if (size() == 1 || job.count == 1) {
    for (size_t task = 0; task < job.count; ++task) {
      job.work(0, task);
      if (!job.commit(task)) break;
    }
    return;
  }
  Lock lock(mutex_);
  is_done_.assign(job.lead, false);
  begun_ = committed_ = 0;
  job_ = &job;
  changed_.notify_all();
  try {
    commit_all(job, lock);
  } catch (...) {
    lock.lock();
    failure_ = std::current_exception();
  }
  job_ = nullptr;
  changed_.wait(lock, [this] { return busy_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

// Only `job.commit` throws, and the lock is then not held.
void Team::commit_all(const Job& job, Lock& lock) {
  while (committed_ < job.count && !failure_) {
    if (is_done_[committed_ % job.lead]) {
      lock.unlock();
      const bool goes_on = job.commit(committed_);
      lock.lock();
      if (!goes_on) return;
      is_done_[committed_++ % job.lead] = false;
      changed_.notify_all();
    } else if (can_begin_task()) {
      do_task(0, lock);
    } else {
      changed_.wait(lock);
    }
  }
}

void Team::serve() {
  Lock lock(mutex_);
  const size_t member = members_named_++;
  while (true) {
    changed_.wait(lock, [this] { return disbanded_ || can_begin_task(); });
    if (disbanded_) return;
    do_task(member, lock);
    changed_.notify_all();
  }
}

bool Team::can_begin_task() const {
  return job_ != nullptr && !failure_ && begun_ < std::min(job_->count, committed_ + job_->lead);
}

void Team::do_task(size_t member, Lock& lock) {
  const Job& job = *job_;
  const size_t task = begun_++;
  ++busy_;
  lock.unlock();
  std::exception_ptr failure;
  try {
    job.work(member, task);
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  --busy_;
  is_done_[task % job.lead] = true;
  if (failure) failure_ = failure;
}

}  // namespace shortcube
