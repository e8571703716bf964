#include "cli/arguments.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <stdexcept>

#include "cli/number.hpp"
#include "text/characters.hpp"

namespace shortcube::cli {
namespace {

using Command = Arguments::Command;
using Format = Arguments::Format;
using Options = Solver::Options;

// Megabytes, unless a unit follows: 500, 500M, 500MB and 0.5G are the same.
size_t bytes_or_zero(std::string_view text) {
  const auto take = [&text](char unit) {
    const bool found =
        !text.empty() && std::toupper(static_cast<unsigned char>(text.back())) == unit;
    if (found) text.remove_suffix(1);
    return found;
  };
  if (take('B') && !text.empty() && std::isdigit(static_cast<unsigned char>(text.back())) != 0)
    return 0;
  const double unit = !take('M') && take('G') ? 1e9 : 1e6;
  const double most = static_cast<double>(Options::kMostMemory) / unit;
  return static_cast<size_t>(number(text, 1e6 / unit, most).value_or(0) * unit);
}

struct ValueOption {
  std::string_view name;
  std::string_view wants;
  bool (*set)(Arguments&, std::string_view value);  // false if the value is not what it wants
};

constexpr auto kValueOptions = std::to_array<ValueOption>({
    {"--time", "seconds, from 0 to 1000000, such as 2.5",
     [](Arguments& to, std::string_view value) {
       to.seconds = number(value, 0.0, Options::kMostSeconds);
       return to.seconds.has_value();
     }},
    {"--width", "a whole number from 1 to 100000000",
     [](Arguments& to, std::string_view value) {
       to.options.width = number<size_t>(value, 1, Options::kMostWidth).value_or(0);
       return to.options.width > 0;
     }},
    {"--memory", "megabytes, from 1 to 1000000, such as 300 or 1.5G",
     [](Arguments& to, std::string_view value) {
       to.options.memory = bytes_or_zero(value);
       return to.options.memory > 0;
     }},
    {"--size", "2, 3 or 5",
     [](Arguments& to, std::string_view value) {
       to.size = number(value, 2, 5);
       return to.size && to.size != 4;
     }},
    {"--metric", "all or outer",
     [](Arguments& to, std::string_view value) {
       to.options.metric = value == "outer" ? Solver::Metric::kOuter : Solver::Metric::kAll;
       return value == "outer" || value == "all";
     }},
    {"--scramble", "moves",
     [](Arguments& to, std::string_view value) {
       to.scramble = value;
       return true;
     }},
    {"--target", "a state",
     [](Arguments& to, std::string_view value) {
       to.options.target = value;
       return !value.empty();
     }},
    {"--tables", "a folder",
     [](Arguments& to, std::string_view value) {
       to.tables = value;
       return !value.empty();
     }},
    {"--channel", "a file descriptor",
     [](Arguments& to, std::string_view value) {
       to.channel = number(value, 0, 1'000'000'000).value_or(-1);
       return to.channel >= 0;
     }},
    {"--started", "a moment on the monotonic clock",
     [](Arguments& to, std::string_view value) {
       to.started = number(value, -1e12, 1e12).value_or(kNever);
       return to.started != kNever;
     }},
});

// Sets the option that `words` begin with, as "--name value" or "--name=value", and removes it.
void take_option(std::span<const std::string_view>& words, Arguments& arguments) {
  const std::string_view word = words.front();
  const std::string_view name = word.substr(0, word.find('='));
  const auto* option = std::ranges::find(kValueOptions, name, &ValueOption::name);
  if (option == kValueOptions.end()) {
    throw std::invalid_argument("unknown option " + shown(word) + ": see --help");
  }
  const std::string needs = std::string(name).append(" takes ").append(option->wants);
  const bool apart = name == word;
  if (apart && words.size() < 2) throw std::invalid_argument(needs);
  const std::string_view value = apart ? words[1] : word.substr(name.size() + 1);
  if (!option->set(arguments, value)) throw std::invalid_argument(needs + ", not " + shown(value));
  words = words.subspan(apart ? 2 : 1);
}

void refuse_if(bool clash, const char* why) {
  if (clash) throw std::invalid_argument(why);
}

}  // namespace

Arguments read_arguments(std::span<const std::string_view> words) {
  Arguments arguments;
  bool json = false;
  bool explain = false;
  while (!words.empty()) {
    const std::string_view word = words.front();
    if (word == "--help" || word == "-h" || word == "--version") {
      arguments.command = word == "--version" ? Command::kVersion : Command::kHelp;
      return arguments;
    }
    if (word == "--json") {
      json = true;
    } else if (word == "--explain") {
      explain = true;
    } else if (word == "--batch") {
      arguments.command = Command::kBatch;
    } else if (word == "tables") {
      arguments.command = Command::kTables;
    } else if (word.starts_with('-')) {
      take_option(words, arguments);
      continue;
    } else {  // the shell splits a state that has spaces between its faces
      arguments.state = arguments.state.value_or("").append(word) + ' ';
    }
    words = words.subspan(1);
  }
  if (json || explain) arguments.format = json ? Format::kJson : Format::kExplain;

  const bool has_cube = arguments.state || arguments.scramble;
  refuse_if(arguments.state && arguments.scramble,
            "give a state or --scramble, not both; a scramble with spaces needs quotes");
  refuse_if(arguments.seconds && arguments.options.width > 0, "give --time or --width, not both");
  refuse_if(explain && (json || arguments.command == Command::kBatch),
            "--explain does not go with --json or --batch");
  refuse_if(has_cube && arguments.command == Command::kBatch,
            "--batch reads its states from standard input");
  refuse_if(has_cube && arguments.command == Command::kTables,
            "the tables command takes only --tables DIR");
  return arguments;
}

}  // namespace shortcube::cli
