#include "protocol/lines.hpp"

#include <algorithm>
#include <utility>

#include "platform/streams.hpp"
#include "text/characters.hpp"

namespace shortcube::protocol {

std::optional<std::string> LineReader::next() {
  size_t end = 0;
  while ((end = unread_.find_first_of("\r\n")) == std::string::npos && !ended_) {
    unread_.resize(std::min(unread_.size(), kMaxInputBytes + 1));  // enough to be refused
    ended_ = !read_more_input(unread_);
  }
  if (unread_.empty()) return std::nullopt;
  if (end == std::string::npos) return std::exchange(unread_, {});
  const bool ends_last_line = after_carriage_return_ && unread_.front() == '\n';
  after_carriage_return_ = unread_[end] == '\r';
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return ends_last_line ? next() : line;
}

}  // namespace shortcube::protocol
