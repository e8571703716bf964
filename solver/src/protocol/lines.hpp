// Standard input a line at a time. Little more than kMaxInputBytes of it is ever held.
#pragma once

#include <optional>
#include <string>

namespace shortcube::protocol {

class LineReader {
 public:
  // Nothing at the end of the input. A line ends with LF, CR or both.
  std::optional<std::string> next();

 private:
  std::string unread_;
  bool ended_ = false;
  bool after_carriage_return_ = false;
};

}  // namespace shortcube::protocol
