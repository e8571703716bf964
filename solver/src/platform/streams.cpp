#include "platform/streams.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace shortcube {
namespace {

constexpr int kForEver = -1;

bool wait_for(int stream, short event, int milliseconds) {
  pollfd wanted{stream, event, 0};
  return poll(&wanted, 1, milliseconds) > 0;
}

}  // namespace

void occupy_standard_streams() {
  for (const int stream : {kInput, kOutput, kErrors}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);  // takes the lowest number
  }
}

bool is_terminal(int stream) { return isatty(stream) != 0; }

// A hang-up is reported whatever is asked for.
bool has_no_reader(int stream) { return wait_for(stream, 0, 0); }

bool input_is_waiting() { return wait_for(kInput, POLLIN, 0); }

bool read_more_input(std::string& text) {
  std::array<char, 4096> block{};
  ssize_t count = 0;
  while ((count = read(kInput, block.data(), block.size())) < 0 && errno == EAGAIN) {
    wait_for(kInput, POLLIN, kForEver);
  }
  if (count > 0) text.append(block.data(), count);
  return count > 0;
}

bool write_all(int stream, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = write(stream, text.data(), text.size());
    if (count >= 0) {
      text.remove_prefix(count);
    } else if (errno != EAGAIN || !wait_for(stream, POLLOUT, kForEver)) {
      return false;
    }
  }
  return true;
}

void print(std::string_view text) {
  if (!write_all(kOutput, text)) {
    throw std::system_error(errno, std::generic_category(), "cannot write the answer");
  }
}

}  // namespace shortcube
