// What the command says beside its answers: progress, warnings and errors, on standard error, each
// with the option or the command that would put it right.
#pragma once

#include <set>
#include <string>

#include "cli/arguments.hpp"

namespace shortcube::cli {

enum ExitCode { kAnswered = 0, kFailed = 1, kBadInput = 2, kBadTables = 3 };

ExitCode exit_code_of(const Json& last_reply);

// A line on standard error.
void tell(const std::string& line);

class Reporter {
 public:
  explicit Reporter(const Arguments& arguments) : arguments_(arguments) {}

  // Hears every reply. Tells of progress with tables, and of each warning once.
  void hear(const Json& reply);
  // An error, with advice for a user of the command. Any other reply is left as it is.
  Json with_advice(Json reply) const;

 private:
  std::string command_that_mends_tables() const;

  const Arguments& arguments_;
  std::string size_;  // of the last cube that was accepted, or of the scrambles
  std::set<std::string> warnings_;
};

}  // namespace shortcube::cli
