// Standard input, blocking or not. Little more than kMaxInputBytes of it is ever held.
#pragma once

#include <optional>
#include <string>

namespace shortcube::cli {

// All of it. A caller that has sent a whole state need not close the pipe.
std::string read_cube_text();

class LineReader {
 public:
  // Nothing at the end of the input.
  std::optional<std::string> next();

 private:
  std::string unread_;
  bool ended_ = false;
};

}  // namespace shortcube::cli
