// Standard input, blocking or not. Little more than kMaxInputBytes of it is ever held.
#pragma once

#include <optional>
#include <string>

namespace shortcube::cli {

// All of it. A caller that has sent a whole state need not close the pipe, and one who types need
// never press Ctrl-D.
std::string read_cube_text(const std::string& face_order, bool typed);

class LineReader {
 public:
  // Nothing at the end of the input. A line ends with LF, CR or both.
  std::optional<std::string> next();

 private:
  std::string unread_;
  bool ended_ = false;
  bool after_carriage_return_ = false;
};

}  // namespace shortcube::cli
