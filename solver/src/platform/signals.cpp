#include "platform/signals.hpp"

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "platform/streams.hpp"

namespace shortcube {
namespace {

constexpr unsigned kSecondsForBetter = 2;

// These change only while the signals that read them are blocked.
std::string last_words;
bool waits_for_better = false;
volatile std::sig_atomic_t is_stopping = 0;

void on_stop(int /*signal*/) {
  if (waits_for_better && is_stopping == 0) {
    is_stopping = 1;
    alarm(kSecondsForBetter);
    return;
  }
  if (last_words.empty()) _exit(128 + SIGINT);
  _exit(write_all(kOutput, last_words) ? EXIT_SUCCESS : EXIT_FAILURE);
}

sigset_t stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGALRM}) sigaddset(&signals, signal);
  return signals;
}

}  // namespace

void print_when_stopped(const std::string& text, bool better_is_near) {
  struct sigaction action {};
  action.sa_handler = on_stop;
  action.sa_mask = stop_signals();
  action.sa_flags = SA_RESTART;
  std::string copy = text;  // so that nothing can throw while the signals are blocked
  ignore_stops();
  last_words.swap(copy);
  waits_for_better = better_is_near;
  if (is_stopping != 0 && !better_is_near) on_stop(SIGALRM);
  for (const int signal : {SIGINT, SIGTERM, SIGALRM}) sigaction(signal, &action, nullptr);
  sigprocmask(SIG_UNBLOCK, &action.sa_mask, nullptr);
}

void ignore_stops() {
  const sigset_t signals = stop_signals();
  sigprocmask(SIG_BLOCK, &signals, nullptr);
}

void die_with_parent() { prctl(PR_SET_PDEATHSIG, SIGKILL); }

}  // namespace shortcube
