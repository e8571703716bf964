#include "shortcube/shortcube.hpp"

#include <cstdlib>

#include "direct/fallback.hpp"
#include "solve/backend.hpp"
#include "solve/engine.hpp"
#include "solve/task.hpp"
#include "tables/store.hpp"
#include "text/notation.hpp"

namespace shortcube {
namespace {

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw InputError("bad-option", otherwise);
}

size_t threads_for(size_t asked) {
  require(asked <= kMostThreads, "threads must be " + std::to_string(kMostThreads) + " or less");
  return asked == 0 ? std::min(usable_cores(), kMostThreads) : asked;
}

MoveSet moves_of(Solver::Metric metric) {
  return metric == Solver::Metric::kOuter ? kOuterAndWideTurns : kAllMoves;
}

Limits limits_of(const Solver::Options& options, const std::stop_token& stop) {
  using Options = Solver::Options;
  require(options.seconds >= 0 && options.seconds <= Options::kMostSeconds,
          "seconds must be from 0 to 1e6");
  require(options.width <= Options::kMostWidth, "width must be 1e8 or less");
  require(options.memory <= Options::kMostMemory, "memory must be 1e12 bytes or less");
  return {.deadline = {options.width > 0 ? kNever : now() + options.seconds, stop},
          .width = options.width,
          .memory = options.memory,
          .metric = moves_of(options.metric)};
}

std::unique_ptr<const Backend> backend_for(const std::filesystem::path& folder) {
  return std::unique_ptr<const Backend>(SHORTCUBE_FASTEST(shortcube_new_backend)(folder));
}

std::optional<Solution> without_tables(const Problem& problem, MoveSet metric) {
  Best best;
  if (const auto undone = problem.scramble_undone(metric)) best.offer(*undone);
  if (has_direct_methods(*problem.puzzle)) {
    const SolveCube solve = [&](const Cube& cube, const Limits& limits, const OnSolution&) {
      return fallback(*problem.puzzle, cube, limits.metric);
    };
    const Connect connect = [&](const Cube& start, const Cube& target, const auto&... rest) {
      return by_way_of_solved(*problem.puzzle, start, target, solve, rest...);
    };
    problem.search(solve, connect, {.metric = metric}, best.listener());
  }
  return best.has_any() ? std::optional(best.result()) : std::nullopt;
}

// Stages give their answer only at the end of the time that they are planned for. So a caller who
// wants the first that is short enough gets growing slices of the time, and then the rest of it.
std::vector<double> trial_seconds(const Problem& problem, const Solver::Options& options) {
  constexpr double kFirst = 0.2;
  constexpr double kGrowth = 3;
  std::vector<double> trials;
  if (options.within == 0 || options.width > 0 || !problem.puzzle->has(kWings)) return trials;
  double next = kFirst;
  double left = options.seconds;
  while (next * (1 + kGrowth) <= left) {
    trials.push_back(next);
    left -= next;
    next *= kGrowth;
  }
  return trials;
}

}  // namespace

std::string read_state(std::string_view text) { return Task(text).state(); }

std::string scrambled(std::string_view moves, int size) {
  return after(solved_stickers(checked_size(size)), moves);
}

std::filesystem::path default_tables_folder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache != nullptr && *cache == '/') return std::filesystem::path(cache) / "shortcube";
  const char* home = std::getenv("HOME");
  if (home != nullptr && *home == '/') return std::filesystem::path(home) / ".cache" / "shortcube";
  throw TableError("HOME is not set, so there is no cache folder: name a folder for the tables");
}

void build_tables(const std::filesystem::path& folder, const Backend::Progress& progress) {
  build_tables(folder, progress, {});
}

void build_tables(const std::filesystem::path& folder, const Backend::Progress& progress,
                  const TableOptions& options) {
  // The 5x5's tables include those of the 3x3 and the 2x2.
  const int size = options.size == 0 ? five_by_five().size : checked_size(options.size);
  backend_for(folder)->build_tables(size, threads_for(options.threads), progress);
}

struct Solver::Parts {
  std::unique_ptr<const Backend> backend;
};

Solver::Solver(const std::filesystem::path& tables_folder)
    : Solver(tables_folder, five_by_five().size) {}
Solver::Solver(const std::filesystem::path& tables_folder, int size)
    : parts_(new Parts{backend_for(tables_folder)}) {
  parts_->backend->load(checked_size(size));
}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

std::optional<Answer> Solver::first_answer(const Task& task, Metric metric) {
  const std::optional<Solution> solution = without_tables(*task.problem_, moves_of(metric));
  return solution ? task.problem_->replayed(*solution) : std::nullopt;
}

Answer Solver::solve(std::string_view state) const { return solve(state, Options()); }

Answer Solver::solve(std::string_view state, const Options& options) const {
  return solve(Task(state, options.target), options);
}

Answer Solver::solve(const Task& task, const Options& options) const {
  const Problem& problem = *task.problem_;
  std::stop_source stop;
  const std::stop_callback pass_on(options.stop, [&stop] { stop.request_stop(); });
  const Limits limits = limits_of(options, stop.get_token());
  const size_t threads = threads_for(options.threads);
  Best best([&](const Solution& solution) {
    if (options.on_better) options.on_better(*problem.replayed(solution));
    if (options.within > 0 && solution.moves().size() <= options.within) stop.request_stop();
  });
  const OnSolution offer = [&](const Solution& solution) {
    if (problem.replayed(solution)) best.offer(solution);
  };
  if (const auto first = without_tables(problem, limits.metric)) offer(*first);
  bool is_over = false;
  for (const double seconds : trial_seconds(problem, options)) {
    Limits trial = limits;
    trial.deadline = {std::min(now() + seconds, limits.deadline.moment()), stop.get_token()};
    parts_->backend->search(problem, trial, threads, offer);
    is_over = best.is_shortest() || limits.deadline.has_passed();
    if (is_over) break;
  }
  if (!is_over) parts_->backend->search(problem, limits, threads, offer);
  if (!best.has_any()) throw damaged_tables("no answer passed its replay, so a table is damaged");
  return *problem.replayed(best.result());
}

}  // namespace shortcube
