#include "shortcube/shortcube.hpp"

#include <algorithm>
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

// The scramble undone. On a 2x2 it is of no use, since every answer is a shortest one.
std::optional<Solution> undone(const std::string& scramble, int size, MoveSet metric) {
  if (scramble.empty() || size == 2) return std::nullopt;
  std::vector<Turn> turns = read_turns(scramble, size);
  std::ranges::reverse(turns);
  for (Turn& turn : turns) turn.quarters = 4 - turn.quarters;
  const Moves moves = shortened(searched(turns, size), size == 3 ? kOuterAndWideTurns : metric);
  return Solution{{{"the scramble undone", moves}}};
}

// One call of the library: it keeps the shortest solution that passes its replay.
class Call {
 public:
  Call(std::string_view state, const Solver::Options& options)
      : options_(options), limits_(limits_of(options)), problem_(state, options.target) {}

  int size() const { return size_of(problem_.start); }
  const std::optional<Answer>& best() const { return best_; }

  void try_without_tables() {
    if (size() == 5) {
      const SolveCube solve = [](const Cube& cube, const Limits& limits, const OnSolution&) {
        return fallback(cube, limits.metric);
      };
      search(solve, [&](const Cube& start, const Cube& target, const auto&... rest) {
        return by_way_of_solved(start, target, solve, rest...);
      });
    }
    if (const auto solution = undone(options_.scramble, size(), limits_.metric)) offer(*solution);
  }

  void search(const SolveCube& solve, const Connect& connect) {
    const OnSolution tell = [this](const Solution& solution) { offer(solution); };
    offer(problem_.target.empty() ? solve(problem_.start_pieces, limits_, tell)
                                  : reach_target(problem_.start_pieces, problem_.target_pieces,
                                                 solve, connect, limits_, tell));
  }

 private:
  void offer(const Solution& solution) {
    const std::optional<Answer> answer = problem_.replayed(solution);
    if (!answer || (best_ && answer->count > best_->count)) return;
    const bool is_better = !best_ || answer->count < best_->count;
    best_ = answer;  // a tie may bring the proof that it is shortest
    if (is_better && options_.on_better) options_.on_better(*best_);
  }

  const Solver::Options& options_;
  Limits limits_;
  Problem problem_;
  std::optional<Answer> best_;
};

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

std::optional<Answer> Solver::first_answer(std::string_view state, const Options& options) {
  Call call(state, options);
  call.try_without_tables();
  return call.best();
}

Answer Solver::solve(std::string_view state, const Options& options) const {
  Call call(state, options);
  call.try_without_tables();
  const Engine& engine = parts_->engine;
  call.search(
      [&](const Cube& cube, const Limits& limits, const OnSolution& on_better) {
        if (call.size() == 2) return engine.solve_2x2(cube);
        return call.size() == 3 ? engine.solve_3x3(cube, limits, on_better)
                                : engine.solve_5x5(cube, limits, on_better);
      },
      [&](const auto&... task) { return engine.connect_5x5(task...); });
  if (!call.best()) {
    throw TableError::with_remedy("no answer passed its replay, so a table is damaged");
  }
  return *call.best();
}

}  // namespace shortcube
