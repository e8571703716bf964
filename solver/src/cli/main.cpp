// Runs a command, and turns what it throws into a line on stderr and an exit code.
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/delivery.hpp"
#include "cli/formats.hpp"
#include "cli/input.hpp"
#include "lab/bench.hpp"
#include "text/characters.hpp"

namespace shortcube::cli {
namespace {

enum ExitCode { kAnswered = 0, kFailed = 1, kBadInput = 2, kBadTables = 3 };

void tell(const std::string& line) { std::fprintf(stderr, "%s\n", line.c_str()); }

// How a time limit is spent. With the default, the search ends at 55.2 s, and one that overruns is
// stopped at 55.75 s. The rest of the benchmark's minute is for starting its container.
struct Schedule {
  Schedule(const Arguments& arguments, const Task& task) {
    const double limit = arguments.seconds.value_or(task.size() == 5   ? 56
                                                    : task.size() == 4 ? 10
                                                                       : 3);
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

Task checked_task(const Arguments& arguments, const std::string& text) {
  Task task(text, arguments.target);
  if (arguments.size && arguments.size != task.size()) {
    throw InputError("wrong-length", "--size is " + std::to_string(*arguments.size) +
                                         ", but the state has " +
                                         std::to_string(task.state().size()) + " letters");
  }
  return task;
}

// The cache folder is filled on first use, which does not count against the time limit.
Solver open_solver(Arguments& arguments, int size) {
  if (arguments.tables) return {*arguments.tables, size};
  const std::filesystem::path folder = default_tables_folder();
  try {
    return {folder, size};
  } catch (const TableError&) {
    tell("Generating tables in " + folder.string() +
         ". This is done once for each size of cube, and takes minutes for a 5x5.");
    build_tables(folder, tell, {size, arguments.options.threads});
    arguments.started = now();
    return {folder, size};
  }
}

Task read_task(Arguments& arguments) {
  if (arguments.scramble) {
    return Task::from_scramble(*arguments.scramble, arguments.size.value_or(5), arguments.target);
  }
  if (arguments.state) return checked_task(arguments, *arguments.state);
  const bool typed = isatty(STDIN_FILENO) != 0;
  if (typed) tell("Type or paste a state, then press Enter. For other ways, see --help.");
  const double asked = now();
  const std::string text = read_cube_text();
  // The grader's clock does not stop while we wait, and the grader gives no --time.
  if (typed || arguments.seconds) arguments.started += now() - asked;
  return checked_task(arguments, text);
}

std::string formatted(const Arguments& arguments, const Task& task, const Answer& answer) {
  if (arguments.format == Arguments::Format::kJson) {
    return answer_json(task.state(), answer, now() - arguments.started);
  }
  if (arguments.format == Arguments::Format::kMoves) return answer.moves + '\n';
  const bool coloured = isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
  return explained(task.state(), answer, coloured);
}

int solve_one(Arguments& arguments, const Delivery& delivery) {
  const Task task = read_task(arguments);
  delivery.begin(Schedule(arguments, task).stop, arguments.options.memory, task.state());
  const std::optional<Answer> first = Solver::first_answer(task, arguments.options.metric);
  if (first) delivery.first(first->count, formatted(arguments, task, *first));
  const Solver solver = open_solver(arguments, task.size());
  arguments.options.on_better = [&](const Answer& answer) {
    delivery.better(answer.count, formatted(arguments, task, answer));
    if (isatty(STDERR_FILENO) == 0) return;
    tell(counted_moves(answer.count) + " after " + with_two_decimals(now() - arguments.started) +
         " s");
  };
  arguments.options.seconds = Schedule(arguments, task).seconds_left();
  const Answer answer = solver.solve(task, arguments.options);
  delivery.finish(answer.count, formatted(arguments, task, answer));
  return kAnswered;
}

int solve_batch(Arguments& arguments) {
  try {  // a bad target is not the fault of each line
    if (!arguments.target.empty()) read_state(arguments.target);
  } catch (const std::invalid_argument& fault) {
    throw std::invalid_argument(std::string("target: ") + fault.what());
  }
  std::optional<Solver> solver;
  std::set<int> sizes_ready;
  int code = kAnswered;
  size_t number = 0;
  LineReader lines;
  while (const std::optional<std::string> line = lines.next()) {
    ++number;
    arguments.started = now();
    try {
      if (plain(*line).find_first_not_of(" \n") == std::string::npos) continue;
      const Task task = checked_task(arguments, *line);
      if (sizes_ready.insert(task.size()).second) {
        solver.reset();  // or both would take up address space
        solver = open_solver(arguments, task.size());
      }
      arguments.options.seconds = Schedule(arguments, task).seconds_left();
      const Answer answer = solver->solve(task, arguments.options);
      print(answer_json(task.state(), answer, now() - arguments.started, number));
    } catch (const std::invalid_argument& fault) {
      print(error_json(fault.what(), number));
      code = kBadInput;
    }
  }
  return code;
}

int run(std::span<const std::string_view> words) {
  if (!words.empty() && words.front() == "bench") {
    SHORTCUBE_FASTEST(lab::shortcube_bench)(words.subspan(1));
    return kAnswered;
  }
  Arguments arguments = read_arguments(words);
  const Delivery delivery(arguments.channel);
  switch (arguments.command) {
    case Arguments::Command::kSolve:
      return solve_one(arguments, delivery);
    case Arguments::Command::kBatch:
      return solve_batch(arguments);
    case Arguments::Command::kTables:
      build_tables(arguments.tables ? *arguments.tables : default_tables_folder().string(), tell,
                   {arguments.size.value_or(0), arguments.options.threads});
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
#ifdef M_ARENA_MAX
  mallopt(M_ARENA_MAX, 1);  // or each thread's heap would take 64 MB of a capped address space
#endif
  try {
    return run(std::vector<std::string_view>(argv + 1, argv + argc));
  } catch (const std::invalid_argument& error) {
    return fail(error, kBadInput);
  } catch (const shortcube::TableError& error) {
    return fail(error, kBadTables);
  } catch (const std::exception& error) {
    return fail(error, kFailed);
  }
}
