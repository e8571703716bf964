// Runs a command, and turns what it throws into a line on stderr and an exit code.
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/bench.hpp"
#include "cli/delivery.hpp"
#include "cli/formats.hpp"
#include "cli/input.hpp"
#include "solve/problem.hpp"
#include "tables/store.hpp"
#include "text/characters.hpp"

namespace shortcube::cli {
namespace {

enum ExitCode { kAnswered = 0, kFailed = 1, kBadInput = 2, kBadTables = 3 };

void tell(const std::string& line) { std::fprintf(stderr, "%s\n", line.c_str()); }

// How a time limit is spent. With the default, the search ends at 55.2 s, and one that overruns is
// stopped at 55.75 s. The rest of the benchmark's minute is for starting its container.
struct Schedule {
  Schedule(const Arguments& arguments, const Problem& problem) {
    const double limit = arguments.seconds.value_or(size_of(problem.start) == 5 ? 56 : 3);
    const double for_overrun = limit / 86;
    const double for_exit = arguments.command == Arguments::Command::kBatch ? 0 : 0.13;
    const double reserve = for_overrun + for_exit;
    search_ends = arguments.started + limit - reserve;
    stop = arguments.started + limit - std::min(reserve * 2 / 3, 0.25);
    if (arguments.options.width > 0) stop = kNever;
  }

  double seconds_left() const { return std::max(0.0, search_ends - now()); }

  double search_ends;
  double stop;
};

Problem checked_problem(const Arguments& arguments, const std::string& text) {
  Problem problem(text, arguments.options.target);
  if (arguments.size && arguments.size != size_of(problem.start)) {
    throw std::invalid_argument("--size is " + std::to_string(*arguments.size) +
                                ", but the state has " + std::to_string(problem.start.size()) +
                                " letters");
  }
  return problem;
}

// The cache folder is filled on first use, which does not count against the time limit.
Solver open_solver(Arguments& arguments) {
  if (arguments.tables) return Solver(*arguments.tables);
  const std::filesystem::path folder = default_tables_folder();
  try {
    return Solver(folder);
  } catch (const TableError&) {
    tell("Generating tables in " + folder.string() + ". This takes a few minutes, once.");
    build_tables(folder, tell);
    arguments.started = now();
    return Solver(folder);
  }
}

std::string cube_text(Arguments& arguments) {
  if (arguments.scramble) return scrambled(*arguments.scramble, arguments.size.value_or(5));
  if (arguments.state) return *arguments.state;
  const bool typed = isatty(STDIN_FILENO) != 0;
  if (typed) tell("Type or paste a state, then press Enter. For other ways, see --help.");
  const double asked = now();
  std::string text = read_cube_text();
  // The grader's clock does not stop while we wait, and the grader gives no --time.
  if (typed || arguments.seconds) arguments.started += now() - asked;
  return text;
}

std::string formatted(const Arguments& arguments, const Problem& problem, const Answer& answer) {
  if (arguments.format == Arguments::Format::kJson) {
    return answer_json(problem.start, answer, now() - arguments.started);
  }
  if (arguments.format == Arguments::Format::kMoves) return answer.moves + '\n';
  const bool coloured = isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
  return explained(problem.start, answer, coloured);
}

int solve_one(Arguments& arguments, const Delivery& delivery) {
  const Problem problem = checked_problem(arguments, cube_text(arguments));
  delivery.begin(Schedule(arguments, problem).stop, arguments.options.memory, problem.start);
  arguments.options.scramble = arguments.scramble.value_or("");
  const std::optional<Answer> first = Solver::first_answer(problem.start, arguments.options);
  if (first) delivery.first(first->count, formatted(arguments, problem, *first));
  const Solver solver = open_solver(arguments);
  arguments.options.on_better = [&](const Answer& answer) {
    delivery.better(answer.count, formatted(arguments, problem, answer));
    if (isatty(STDERR_FILENO) == 0) return;
    tell(counted_moves(answer.count) + " after " + with_two_decimals(now() - arguments.started) +
         " s");
  };
  arguments.options.seconds = Schedule(arguments, problem).seconds_left();
  const Answer answer = solver.solve(problem.start, arguments.options);
  delivery.finish(answer.count, formatted(arguments, problem, answer));
  return kAnswered;
}

int solve_batch(Arguments& arguments) {
  try {  // a bad target is not the fault of each line
    if (!arguments.options.target.empty()) read_state(arguments.options.target);
  } catch (const std::invalid_argument& fault) {
    throw std::invalid_argument(std::string("target: ") + fault.what());
  }
  std::optional<Solver> solver;
  int code = kAnswered;
  size_t number = 0;
  LineReader lines;
  while (const std::optional<std::string> line = lines.next()) {
    ++number;
    arguments.started = now();
    try {
      if (plain(*line).find_first_not_of(" \n") == std::string::npos) continue;
      const Problem problem = checked_problem(arguments, *line);
      if (!solver) solver = open_solver(arguments);
      arguments.options.seconds = Schedule(arguments, problem).seconds_left();
      const Answer answer = solver->solve(problem.start, arguments.options);
      print(answer_json(problem.start, answer, now() - arguments.started, number));
    } catch (const std::invalid_argument& fault) {
      print(error_json(fault.what(), number));
      code = kBadInput;
    }
  }
  return code;
}

int run(std::span<const std::string_view> words) {
  if (!words.empty() && words.front() == "bench") return run_bench(words.subspan(1));
  Arguments arguments = read_arguments(words);
  const Delivery delivery(arguments.channel);
  switch (arguments.command) {
    case Arguments::Command::kSolve:
      return solve_one(arguments, delivery);
    case Arguments::Command::kBatch:
      return solve_batch(arguments);
    case Arguments::Command::kTables:
      build_tables(arguments.tables ? *arguments.tables : default_tables_folder().string(), tell);
      break;
    case Arguments::Command::kHelp:
      print(help_text());
      break;
    case Arguments::Command::kVersion:
      print(std::string("shortcube ").append(kVersion) + '\n');
      break;
  }
  return kAnswered;
}

int fail(const std::exception& error, ExitCode code) {
  std::fprintf(stderr, "shortcube: %s\n", error.what());
  return code;
}

}  // namespace
}  // namespace shortcube::cli

int main(int argc, char** argv) {
  using namespace shortcube::cli;
  try {
    return run(std::vector<std::string_view>(argv + 1, argv + argc));
  } catch (const std::invalid_argument& error) {
    return fail(error, kBadInput);
  } catch (const shortcube::TableError& error) {
    return fail(error, kBadTables);
  } catch (const std::bad_alloc&) {
    return fail(std::runtime_error("there is too little memory for the tables"), kFailed);
  } catch (const std::exception& error) {
    return fail(error, kFailed);
  }
}
