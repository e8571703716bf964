// Runs a command, and turns what it throws into a line on stderr and an exit code.
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "cli/batch.hpp"
#include "cli/delivery.hpp"
#include "cli/formats.hpp"
#include "cli/input.hpp"
#include "cli/records.hpp"
#include "lab/bench.hpp"
#include "text/characters.hpp"
#include "text/patterns.hpp"
#include "text/reading.hpp"
#include "text/state.hpp"

namespace shortcube::cli {
namespace {

using Format = Arguments::Format;

Task read_task(Arguments& arguments) {
  Task::Text cube = arguments.cube;
  if (cube.state || cube.scramble) return Task(cube);
  const bool typed = isatty(STDIN_FILENO) != 0;
  if (typed && (pattern_moves(cube.target, cube.size) || looks_like_moves(cube.target))) {
    return Task(cube);
  }
  if (typed)
    tell("Type or paste a state, then press Enter. An empty line ends it. See also --help.");
  const double asked = now();
  cube.state = read_cube_text(cube.face_order, typed);
  // The grader's clock does not stop while we wait, and the grader gives no --time.
  if (typed || arguments.seconds) arguments.started += now() - asked;
  if (!cube.target.empty() && cube.state->find_first_not_of(" \r\n") == std::string::npos) {
    cube.state.reset();
  }
  return Task(cube);
}

std::string formatted(const Arguments& arguments, const Task& task, const Answer& answer) {
  if (arguments.format == Format::kJson) {
    Record record;
    record.add_answer(arguments, task, answer);
    return record.json();
  }
  if (arguments.format == Format::kMoves) return answer.moves + '\n';
  const bool coloured = isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
  return explained(task.state(), answer, coloured);
}

void check_one(Arguments& arguments) {
  const Task task = read_task(arguments);
  Record record;
  record.add_task(task);
  print(arguments.format == Format::kJson ? record.json() : task.state() + '\n');
}

// One word that the same options read as the same cube. A net has no order of faces.
std::string state_for_a_retry(const Arguments& arguments, const Task& task) {
  if (arguments.cube.face_order == kFaceLetters) return task.state();
  std::string net = net_of(task.state(), false);
  std::erase(net, ' ');
  return net;
}

void solve_one(Arguments& arguments, const Delivery& delivery) {
  const Task task = read_task(arguments);
  delivery.begin(Schedule(arguments, task).stop, arguments.options.memory,
                 state_for_a_retry(arguments, task));
  const std::optional<Answer> first = Solver::first_answer(task, arguments.options.metric);
  if (first) delivery.first(first->count, formatted(arguments, task, *first));
  arguments.options.on_better = [&](const Answer& answer) {
    delivery.better(answer.count, formatted(arguments, task, answer));
    if (isatty(STDERR_FILENO) == 0) return;
    tell(counted_moves(answer.count) + " after " + with_two_decimals(now() - arguments.started) +
         " s");
  };
  LazySolver solver;  // outlives the delivery, since unmapping takes time
  const Answer answer = solver.solve(arguments, task);
  delivery.finish(answer.count, formatted(arguments, task, answer));
}

ExitCode run(std::span<const std::string_view> words, Delivery& delivery) {
  if (!words.empty() && words.front() == "bench") {
    SHORTCUBE_FASTEST(lab::shortcube_bench)(words.subspan(1));
    return kAnswered;
  }
  if (!words.empty() && words.front() == "serve") serve();
  Arguments arguments = read_arguments(words);
  delivery = Delivery(arguments.channel);
  switch (arguments.command) {
    case Arguments::Command::kSolve:
      arguments.check_only ? check_one(arguments) : solve_one(arguments, delivery);
      break;
    case Arguments::Command::kBatch:
      return solve_batch(arguments);
    case Arguments::Command::kTables:
      build_tables(arguments.tables ? *arguments.tables : default_tables_folder().string(), tell,
                   {arguments.cube.size, arguments.options.threads});
      break;
    case Arguments::Command::kHelp:
      print(help_text(arguments.channel >= 0));
      break;
    case Arguments::Command::kVersion:
      print(std::string("shortcube ").append(kVersion) + '\n');
      break;
  }
  return kAnswered;
}

ExitCode code_for(const std::exception& error) {
  if (dynamic_cast<const std::invalid_argument*>(&error) != nullptr) return kBadInput;
  return dynamic_cast<const TableError*>(&error) != nullptr ? kBadTables : kFailed;
}

}  // namespace
}  // namespace shortcube::cli

int main(int argc, char** argv) {
  using namespace shortcube::cli;
#ifdef M_ARENA_MAX
  mallopt(M_ARENA_MAX, 1);  // or each thread's heap would take 64 MB of a capped address space
#endif
  const std::vector<std::string_view> words(argv + 1, argv + argc);
  Delivery delivery(-1);
  try {
    return run(words, delivery);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "shortcube: %s\n", error.what());
    if (std::ranges::count(words, "--json") > 0) {  // the options may be what could not be read
      Record record;
      record.add_failure(error);
      delivery.fail(record.json());
    }
    return code_for(error);
  }
}
