#include "cli/reporter.hpp"

#include <algorithm>
#include <map>

#include "platform/streams.hpp"
#include "text/characters.hpp"

namespace shortcube::cli {
namespace {

std::string shell_word(const std::string& text) {
  const auto is_safe = [](char next) {
    return is_letter_or_digit(next) || std::string_view("/._-").find(next) != std::string::npos;
  };
  if (std::ranges::all_of(text, is_safe)) return text;
  std::string word = "'";
  for (const char next : text) word += next == '\'' ? "'\\''" : std::string(1, next);
  return word + '\'';
}

}  // namespace

ExitCode exit_code_of(const Json& last_reply) {
  if (last_reply["error"].is_null()) return kAnswered;
  const std::string& kind = last_reply["kind"].text();
  if (kind == "tables") return kBadTables;
  return kind == "memory" || kind == "failure" ? kFailed : kBadInput;
}

void tell(const std::string& line) { write_all(kErrors, line + '\n'); }

void Reporter::hear(const Json& reply) {
  const std::string& kind = reply["reply"].text();
  if (arguments_.command == Arguments::Command::kScrambles) {
    size_ = std::to_string(arguments_.request.cube.size);
  }
  if (kind == "accepted") size_ = reply["size"].text();
  if (kind == "progress") tell(reply["line"].text());
  if (kind == "accepted" || kind == "cube") {
    for (const Json& note : reply["notes"].items()) tell("shortcube: " + note.text());
  }
  for (const Json& warning : reply["warnings"].items()) {
    if (!warnings_.insert(warning.text()).second) continue;
    tell("shortcube: " + warning.text() + ", so answers may be longer: run " +
         command_that_mends_tables());
  }
}

Json Reporter::with_advice(Json reply) const {
  std::map<std::string, std::string> advice_by_kind{
      {"moves-as-state", "give them with --scramble"},
      {"several-states", "--batch reads one a line"},
      {"face-order", "give that order with --face-order"},
      {"lower-case", "set --lower-case to wide or inner"},
      {"target-lower-case", "set --lower-case to wide or inner"},
  };
  if (!size_.empty()) advice_by_kind["tables"] = "run " + command_that_mends_tables();
  const auto advice = advice_by_kind.find(reply["kind"].text());
  if (advice != advice_by_kind.end()) {
    reply.set("error", reply["error"].text() + ": " + advice->second);
  }
  return reply;
}

std::string Reporter::command_that_mends_tables() const {
  if (arguments_.solver_folder && !arguments_.tables) {
    return "python3 " + shell_word(*arguments_.solver_folder / "build.py") + " --size " + size_;
  }
  return shell_word(arguments_.program) + " tables --size " + size_ +
         (arguments_.tables ? " --tables " + shell_word(*arguments_.tables) : "");
}

}  // namespace shortcube::cli
