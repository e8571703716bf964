#include "cli/delivery.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

namespace shortcube::cli {
namespace {

std::string best_so_far;  // changes only while the signals that read it are blocked

bool write_all(int file, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = write(file, text.data(), text.size());
    if (count >= 0) {
      text.remove_prefix(count);
    } else if (pollfd room{file, POLLOUT, 0}; errno != EAGAIN || poll(&room, 1, -1) < 0) {
      return false;
    }
  }
  return true;
}

void print_best_and_exit(int /*signal*/) {
  _exit(write_all(STDOUT_FILENO, best_so_far) ? EXIT_SUCCESS : EXIT_FAILURE);
}

sigset_t stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

void print_when_stopped(const std::string& text) {
  struct sigaction action {};
  action.sa_handler = print_best_and_exit;
  action.sa_mask = stop_signals();
  std::string copy = text;  // so that nothing can throw while the signals are blocked
  sigprocmask(SIG_BLOCK, &action.sa_mask, nullptr);
  best_so_far.swap(copy);
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  sigprocmask(SIG_UNBLOCK, &action.sa_mask, nullptr);
}

}  // namespace

void print(std::string_view text) {
  if (!write_all(STDOUT_FILENO, text)) {
    throw std::system_error(errno, std::generic_category(), "cannot write the answer");
  }
}

Delivery::Delivery(int channel) : channel_(channel) {
  if (channel_ < 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  send("");  // fails if the parent died before that call
}

void Delivery::begin(double stop, size_t memory, const std::string& state) const {
  if (channel_ >= 0)
    send("task " + std::to_string(stop) + ' ' + std::to_string(memory) + ' ' + state);
}

void Delivery::first(int count, const std::string& text) const {
  if (channel_ >= 0) send("first " + std::to_string(count) + ' ' + text);
}

void Delivery::better(int count, const std::string& text) const {
  if (channel_ < 0) return print_when_stopped(text);
  send("better " + std::to_string(count) + ' ' + text);
}

void Delivery::finish(int count, const std::string& text) const {
  if (channel_ >= 0) return send("final " + std::to_string(count) + ' ' + text);
  const sigset_t signals = stop_signals();
  sigprocmask(SIG_BLOCK, &signals, nullptr);  // or a late Ctrl-C would print a second answer
  print(text);
}

void Delivery::fail(const std::string& text) const {
  if (channel_ >= 0) return send("error " + text);
  write_all(STDOUT_FILENO, text);  // if it cannot be written, stderr has said the same
}

void Delivery::send(const std::string& record) const {
  if (!write_all(channel_, record + '\0')) _exit(EXIT_FAILURE);  // nobody is listening
}

}  // namespace shortcube::cli
