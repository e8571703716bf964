#include "shortcube/shortcube.hpp"

#include <cstdlib>
#include <stdexcept>

#include "solve/engine.hpp"
#include "solve/problem.hpp"
#include "solve/target.hpp"
#include "text/notation.hpp"

namespace shortcube {
namespace {

Limits limits_of(const Solver::Options& options) {
  using Options = Solver::Options;
  const bool seconds_in_range = options.seconds >= 0 && options.seconds <= Options::kMostSeconds;
  if (!seconds_in_range) throw std::invalid_argument("seconds must be from 0 to 1e6");
  if (options.width > Options::kMostWidth) throw std::invalid_argument("width must be 1e8 or less");
  if (options.memory > Options::kMostMemory) {
    throw std::invalid_argument("memory must be 1e12 bytes or less");
  }
  return {.deadline = options.width > 0 ? kNever : now() + options.seconds,
          .width = options.width,
          .memory = options.memory,
          .metric = options.metric == Solver::Metric::kOuter ? kOuterAndWideTurns : kAllMoves};
}

SolveCube search_for_size(const Engine& engine, int size) {
  return [&engine, size](const Cube& cube, const Limits& limits, const OnSolution& on_better) {
    if (size == 2) return engine.solve_2x2(cube);
    return size == 3 ? engine.solve_3x3(cube, limits, on_better)
                     : engine.solve_5x5(cube, limits, on_better);
  };
}

}  // namespace

std::string read_state(std::string_view text) { return Problem(text, "").start; }

std::string scrambled(std::string_view moves, int size) {
  if (size != 2 && size != 3 && size != 5) throw std::invalid_argument("size must be 2, 3 or 5");
  return after(solved_stickers(size), moves);
}

std::filesystem::path default_tables_folder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache != nullptr && *cache == '/') return std::filesystem::path(cache) / "shortcube";
  const char* home = std::getenv("HOME");
  if (home != nullptr && *home == '/') return std::filesystem::path(home) / ".cache" / "shortcube";
  throw TableError("HOME is not set, so there is no cache folder: name a folder for the tables");
}

void build_tables(const std::filesystem::path& folder, const TableStore::Progress& progress) {
  TableStore store(folder, TableStore::Mode::kBuild, progress);
  const Engine asks_for_every_table(store);
}

struct Solver::Parts {
  explicit Parts(const std::filesystem::path& folder)
      : store(folder, TableStore::Mode::kRead), engine(store) {}

  TableStore store;
  Engine engine;
};

Solver::Solver(const std::filesystem::path& tables_folder)
    : parts_(std::make_unique<Parts>(tables_folder)) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Answer Solver::solve(std::string_view state) const { return solve(state, Options()); }

Answer Solver::solve(std::string_view state, const Options& options) const {
  const Limits limits = limits_of(options);
  const Problem problem(state, options.target);
  std::optional<Answer> best;
  const auto offer = [&](const Solution& solution) {
    const std::optional<Answer> answer = problem.replayed(solution);
    if (!answer || (best && answer->count > best->count)) return;
    const bool is_better = !best || answer->count < best->count;
    best = answer;  // a tie may bring the proof that it is shortest
    if (is_better && options.on_better) options.on_better(*best);
  };

  const SolveCube search = search_for_size(parts_->engine, size_of(problem.start));
  offer(problem.target.empty()
            ? search(problem.start_pieces, limits, offer)
            : reach_target(problem.start_pieces, problem.target_pieces, search, limits, offer));
  if (!best) throw TableError::with_remedy("no answer passed its replay, so a table is damaged");
  return *best;
}

}  // namespace shortcube
