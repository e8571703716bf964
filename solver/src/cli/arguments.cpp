#include "cli/arguments.hpp"

#include <cctype>
#include <vector>

#include "cube/puzzle.hpp"
#include "options/options.hpp"
#include "text/stickers.hpp"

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

void refuse_if(bool clash, const char* why) {
  if (clash) throw InputError("bad-option", why);
}

struct Flags {
  bool help = false;
  bool version = false;
  bool json = false;
  bool csv = false;
  bool explain = false;
  bool batch = false;
  bool check = false;
  bool tables = false;
  bool serve = false;
  bool scramble = false;
};

std::vector<Option> options_of(Arguments& arguments, Flags& flags) {
  protocol::Request& to = arguments.request;
  return {
      Option::flag("--help", flags.help, true),
      Option::flag("-h", flags.help, true),
      Option::flag("--version", flags.version, true),
      Option::flag("--json", flags.json),
      Option::flag("--csv", flags.csv),
      Option::flag("--check", flags.check),
      Option::flag("--any-orientation", to.cube.any_orientation),
      Option::flag("--explain", flags.explain),
      Option::flag("--batch", flags.batch),
      Option::flag("tables", flags.tables),
      Option::flag("serve", flags.serve),
      Option::flag("scramble", flags.scramble),
      Option::in_range("--time", "seconds, from 0 to 1000000, such as 2.5", to.seconds, 0.0,
                       Options::kMostSeconds),
      Option::whole("--width", to.options.width, 1, Options::kMostWidth),
      Option::whole("--threads", to.options.threads, 0, kMostThreads),
      Option::whole("--within", to.options.within, 1, 1'000'000),
      Option::whole("--answers", to.options.answers, 1, Options::kMostAnswers),
      Option::whole("--count", arguments.count, 1, 1'000'000'000),
      Option::whole("--seed", to.seed, 0, protocol::kMostSeed),
      Option::text("--target", "a state, moves or a pattern's name", to.cube.target),
      Option::text("--tables", "a folder", arguments.tables),
      Option::text("--solver-folder", "a folder", arguments.solver_folder),
      Option::in_range("--replies", "a file descriptor", arguments.replies, 0, 1'000'000'000),
      Option::in_range("--started", "a moment on the monotonic clock", to.started, -1e12, 1e12),
      {"--memory", "megabytes, from 1 to 1000000, such as 300 or 1.5G",
       [&](std::string_view value) { return (to.options.memory = bytes_or_zero(value)) > 0; }},
      {"--size", Puzzle::sizes_in_words(),
       [&](std::string_view value) {
         to.cube.size = number(value, 0, 100).value_or(0);
         return Puzzle::of_size(to.cube.size) != nullptr;
       }},
      {"--picture", "a file whose name ends in .svg, in a folder that exists",
       [&](std::string_view value) {
         const std::filesystem::path& path = arguments.picture.emplace(value);
         std::error_code ignored;
         return in_capitals(path.extension()) == ".SVG" &&
                std::filesystem::is_directory(path.parent_path() / ".", ignored);
       }},
      {"--face-order", "each of URFDLB once, such as ULFRBD",
       [&](std::string_view value) {
         to.cube.face_order = in_capitals(std::string(value));
         return std::ranges::is_permutation(to.cube.face_order, kFaceLetters);
       }},
      {"--lower-case", "wide or inner",
       [&](std::string_view value) {
         return protocol::read_lower_case(value, to.cube.lower_case);
       }},
      {"--metric", "all or outer",
       [&](std::string_view value) { return protocol::read_metric(value, to.options.metric); }},
      {"--scramble", "moves",
       [&](std::string_view value) {
         to.cube.scramble = value;
         return true;
       }},
  };
}

}  // namespace

std::optional<std::filesystem::path> Arguments::tables_folder() const {
  return tables || !solver_folder ? tables : *solver_folder / "tables";
}

void read_arguments(std::span<const std::string_view> words, Arguments& arguments) {
  protocol::Request& request = arguments.request;
  Flags flags;
  read_options(words, options_of(arguments, flags), [&](std::string_view word) {
    // The shell splits a state that has spaces between its faces.
    request.cube.state = request.cube.state.value_or("").append(word) + ' ';
    return true;
  });
  const auto [help, version, json, csv, explain, batch, check, tables, serve, scramble] = flags;
  if (help || version) {
    arguments.command = help ? Command::kHelp : Command::kVersion;
    return;
  }
  if (check) request.kind = protocol::Request::Kind::kRead;
  if (tables) request.kind = protocol::Request::Kind::kMakeTables;
  if (batch && !tables) arguments.command = Command::kBatch;
  if (serve) arguments.command = Command::kServe;
  if (scramble) {
    arguments.command = Command::kScrambles;
    request.kind = protocol::Request::Kind::kScramble;
    if (request.cube.size == 0) request.cube.size = ScrambleOptions().size;
  }
  if (json || explain) arguments.format = json ? Format::kJson : Format::kExplain;
  if (csv) arguments.format = Format::kCsv;

  const bool has_cube = request.cube.state || request.cube.scramble;
  refuse_if(request.cube.state && request.cube.scramble,
            "give a state or --scramble, not both; a scramble with spaces needs quotes");
  refuse_if(request.seconds && request.options.width > 0, "give --time or --width, not both");
  refuse_if(explain && (json || batch || check),
            "--explain does not go with --json, --batch or --check");
  refuse_if(csv && (json || !batch), "--csv goes with --batch, and not with --json");
  refuse_if(has_cube && tables, "the tables command takes only --tables, --size and --threads");
  refuse_if(has_cube && (batch || serve), "--batch and serve read their cubes from standard input");

  const Options& options = request.options;
  refuse_if(scramble && has_cube, "scramble makes scrambles: to solve one, give --scramble MOVES");
  refuse_if(scramble && (batch || check || explain || tables || serve || request.seconds ||
                         options.width + options.within + options.answers > 0 ||
                         !request.cube.target.empty()),
            "scramble takes only --size, --count, --seed, --json, --threads and --tables");
  refuse_if(!scramble && (arguments.count || request.seed),
            "--count and --seed go with the scramble command");
  refuse_if(options.answers > 0 && (explain || check),
            "--answers does not go with --explain or --check");
  refuse_if(arguments.picture && (batch || check || tables || serve || scramble),
            "--picture draws the answer to one cube");
}

}  // namespace shortcube::cli
