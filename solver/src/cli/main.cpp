// Runs a command, and turns its error into a line on stderr and an exit code.
#include <algorithm>
#include <vector>

#include "cli/batch.hpp"
#include "cli/one.hpp"
#include "cli/scrambles.hpp"
#include "lab/bench.hpp"
#include "platform/memory.hpp"
#include "platform/signals.hpp"
#include "platform/streams.hpp"
#include "protocol/replies.hpp"
#include "protocol/server.hpp"

namespace shortcube::cli {
namespace {

using Words = std::span<const std::string_view>;

class Program {
 public:
  Program(std::string_view name, Words words) : words_(words) { arguments_.program = name; }

  ExitCode run() {
    try {
      return run_command();
    } catch (const std::exception& error) {
      return end_with(protocol::error_reply(error));
    }
  }

 private:
  ExitCode run_command() {
    if (!words_.empty() && words_.front() == "bench") {
      SHORTCUBE_FASTEST(lab::shortcube_bench)(words_.subspan(1));
      return kAnswered;
    }
    read_arguments(words_, arguments_);
    if (arguments_.replies >= 0) {
      die_with_parent();
      if (has_no_reader(arguments_.replies)) return kFailed;  // it died before that call
    }
    protocol::Session session(arguments_.tables_folder());
    switch (arguments_.command) {
      case Arguments::Command::kOne:
        return end_with(answer_one(arguments_, session, reporter_));
      case Arguments::Command::kBatch: {
        const auto [had_bad_lines, failure] = answer_batch(arguments_, session, reporter_);
        return had_bad_lines ? kBadInput : end_with(failure);
      }
      case Arguments::Command::kScrambles:
        return end_with(print_scrambles(arguments_, session, reporter_));
      case Arguments::Command::kServe:
        protocol::serve(session);
        break;
      case Arguments::Command::kHelp:
        print(help_text(arguments_.solver_folder.has_value()));
        break;
      case Arguments::Command::kVersion:
        print(std::string("shortcube ").append(kVersion) + '\n');
        break;
    }
    return kAnswered;
  }

  ExitCode end_with(const Json& last_reply) const {
    const ExitCode code = exit_code_of(last_reply);
    if (code == kAnswered) return code;
    const Json error = reporter_.with_advice(last_reply);
    tell("shortcube: " + error["error"].text());
    if (std::ranges::count(words_, "--json") == 0) return code;  // they may not have been read
    try {
      deliver(arguments_, error, error.written() + '\n');
    } catch (const std::system_error&) {  // stderr has said the same
    }
    return code;
  }

  Words words_;
  Arguments arguments_;
  Reporter reporter_{arguments_};
};

}  // namespace
}  // namespace shortcube::cli

int main(int argc, char** argv) {
  shortcube::occupy_standard_streams();
  shortcube::share_one_heap();
  const std::vector<std::string_view> words(argv + 1, argv + argc);
  return shortcube::cli::Program(argv[0], words).run();
}
