#include "cli/solving.hpp"

#include <algorithm>
#include <cstdio>

namespace shortcube::cli {
namespace {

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

}  // namespace

void tell(const std::string& line) { std::fprintf(stderr, "%s\n", line.c_str()); }

Schedule::Schedule(const Arguments& arguments, const Task& task) {
  const double limit = arguments.seconds_for(task);
  const double for_overrun = limit / 86;
  const double for_exit = arguments.command == Arguments::Command::kBatch ? 0 : 0.13;
  const double reserve = for_overrun + for_exit;
  search_ends = arguments.started + limit - reserve;
  stop = arguments.started + limit - std::min(reserve * 2 / 3, 0.25);
  if (arguments.options.width > 0) stop = kNever;
}

Answer LazySolver::solve(Arguments& arguments, const Task& task) {
  if (!solver_ || !sizes_ready_.contains(task.size())) {
    solver_.reset();  // or both would take up address space
    solver_ = open_solver(arguments, task.size());
    sizes_ready_.insert(task.size());
  }
  arguments.options.seconds = std::max(0.0, Schedule(arguments, task).search_ends - now());
  return solver_->solve(task, arguments.options);
}

}  // namespace shortcube::cli
