#include "shortcube/shortcube.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "direct/fallback.hpp"
#include "search/best.hpp"
#include "solve/backend.hpp"
#include "solve/detours.hpp"
#include "solve/sizes.hpp"
#include "solve/table_sets.hpp"
#include "solve/task.hpp"
#include "text/notation.hpp"

namespace shortcube {
namespace {

constexpr double kMostSecondsForDetours = 0.2;

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw InputError("bad-option", otherwise);
}

size_t threads_for(size_t asked) {
  require(asked <= kMostThreads, "threads must be " + std::to_string(kMostThreads) + " or less");
  return asked == 0 ? std::min(usable_cores(), kMostThreads) : asked;
}

MoveSet move_set_of(Metric metric) {
  return metric == Metric::kOuter ? kOuterAndWideTurns : kAllMoves;
}

Limits limits_of(const Solver::Options& options, const std::stop_token& stop) {
  using Options = Solver::Options;
  require(options.seconds >= 0 && options.seconds <= Options::kMostSeconds,
          "seconds must be from 0 to 1e6");
  require(options.width <= Options::kMostWidth, "width must be 1e8 or less");
  require(options.memory <= Options::kMostMemory, "memory must be 1e12 bytes or less");
  require(options.answers <= Options::kMostAnswers, "answers must be 100 or less");
  return {.deadline = {options.width > 0 ? kNever : now() + options.seconds, stop},
          .width = options.width,
          .memory = options.memory,
          .metric = move_set_of(options.metric),
          .answers = std::max<size_t>(options.answers, 1)};
}

const Puzzle& puzzle_sized(int size) { return *Puzzle::of_size(checked_size(size)); }

std::unique_ptr<const Backend> backend_for(const std::filesystem::path& folder) {
  return std::unique_ptr<const Backend>(SHORTCUBE_FASTEST(shortcube_new_backend)(folder));
}

std::optional<Solution> without_tables(const Problem& problem, MoveSet metric) {
  Best best;
  if (const auto undone = problem.scramble_undone(metric)) best.offer(*undone);
  if (const Puzzle& puzzle = *problem.puzzle; puzzle.has(kWings)) {
    const SolveCube solve = [&](const Cube7& cube, const Limits& limits, const OnSolution&) {
      const Moves moves = puzzle.shortened(solve_by_cycles(cube, puzzle), limits.metric);
      return Solution{{Step{{"cycles", "solved three pieces at a time"}, moves}}};
    };
    const Connect connect = [&](const Cube7& start, const Cube7& target, const auto&... rest) {
      return by_way_of_solved(puzzle, start, target, solve, rest...);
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

std::string moves_of(const std::vector<Answer::Turn>& turns, int size) {
  std::string moves;
  for (const auto& [letter, layers, quarters] : turns) {
    const size_t face = kFaceLetters.find(letter);
    if (face == std::string::npos || layers.empty()) {
      throw InputError("bad-move", "a turn needs a face, one of URFDLB, and some layers");
    }
    for (const int layer : layers) {
      if (layer < 1 || layer > checked_size(size) || std::ranges::count(layers, layer) > 1) {
        throw InputError("bad-move",
                         "a turn names each layer once, from 1 to " + std::to_string(size));
      }
      const bool is_opposite = layer == size;  // notation names it only from its own face
      std::string move = layer == 1 || is_opposite ? "" : std::to_string(layer);
      move += kFaceLetters[(face + (is_opposite ? kAxes : 0)) % kFaces];
      const int amount = (4 + (is_opposite ? -1 : 1) * (quarters % 4)) % 4;
      if (amount != 0) append_moves(moves, move + std::array{"", "", "2", "'"}[amount]);
    }
  }
  return moves;
}

std::filesystem::path default_tables_folder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache != nullptr && *cache == '/') return std::filesystem::path(cache) / "shortcube";
  const char* home = std::getenv("HOME");
  if (home != nullptr && *home == '/') return std::filesystem::path(home) / ".cache" / "shortcube";
  throw TableError("HOME is not set, so there is no cache folder: name a folder for the tables");
}

std::vector<SizeFacts> sizes() {
  std::vector<SizeFacts> facts;
  for (const Size& each : Size::all()) {
    facts.push_back({each.size, each.default_seconds, megabytes_of_tables(each.method()),
                     each.is_built_by_default});
  }
  return facts;
}

void build_tables(const std::filesystem::path& folder, const Backend::Progress& progress,
                  const TableOptions& options) {
  const size_t threads = threads_for(options.threads);
  const int only = options.size == 0 ? 0 : checked_size(options.size);
  for (const Size& each : Size::all()) {
    if (only == 0 ? !each.is_built_by_default : each.size != only) continue;
    backend_for(folder)->build_tables(puzzle_sized(each.size), threads, progress);
  }
}

bool tables_are_ready(const std::filesystem::path& folder, int size) {
  return backend_for(folder)->has_tables(puzzle_sized(size));
}

struct Solver::Parts {
  std::unique_ptr<const Backend> backend;
};

Solver::Solver(const std::filesystem::path& tables_folder, int size)
    : parts_(new Parts{backend_for(tables_folder)}) {
  if (size != 0) parts_->backend->load(puzzle_sized(size));
}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

std::optional<Answer> Solver::first_answer(const Task& task, Metric metric) {
  const std::optional<Solution> solution = without_tables(*task.problem_, move_set_of(metric));
  return solution ? task.problem_->replayed(*solution) : std::nullopt;
}

Answer Solver::solve(std::string_view state, const Options& options) const {
  Options without_target = options;
  without_target.target.clear();
  return solve(Task(state, options.target), without_target);
}

Answer Solver::solve(const Task& task, const Options& options) const {
  require(options.target.empty(), "a Task has its own target: give none in the options");
  const Problem& problem = *task.problem_;
  std::stop_source stop;
  const std::stop_callback pass_on(options.stop, [&stop] { stop.request_stop(); });
  Limits limits = limits_of(options, stop.get_token());
  const size_t threads = threads_for(options.threads);
  limits.is_random = problem.is_random;
  const Deadline end = limits.deadline;
  if (limits.answers > 1) {
    limits.deadline = {end.moment() - std::min(options.seconds / 20, kMostSecondsForDetours),
                       stop.get_token()};
  }

  std::vector<std::string> warnings;
  limits.warn = [&warnings](const std::string& line) {
    if (std::ranges::count(warnings, line) == 0) warnings.push_back(line);
  };
  bool has_searched = false;
  const auto answer_of = [&](const Solution& solution) {
    Answer answer = *problem.replayed(solution);
    answer.is_searched = has_searched;
    answer.warnings = warnings;
    return answer;
  };
  Best best({}, limits.answers);
  const auto best_answer = [&] {
    Answer answer = answer_of(best.result());
    if (options.answers == 0) return answer;
    for (const Solution& each : best.all()) answer.answers.push_back(answer_of(each));
    return answer;
  };
  const OnSolution keep = [&](const Solution& solution) {
    if (problem.replayed(solution)) best.offer(solution);
  };
  const auto add_detours = [&](Detours which, const Deadline& deadline) {
    if (limits.answers == 1 || !has_searched) return;
    find_detours(*problem.puzzle, problem.start_pieces, best, which,
                 {.deadline = deadline, .metric = limits.metric}, keep);
  };
  const auto tell_if_better_than = [&](size_t before) {
    if (options.on_better && best.length() < before) options.on_better(best_answer());
  };
  const OnSolution offer = [&](const Solution& solution) {
    const size_t before = best.length();
    keep(solution);
    if (best.length() < before) add_detours(Detours::kUpToFour, kNever);  // it may be the last word
    tell_if_better_than(before);
    if (options.within > 0 && best.length_to_beat() <= options.within) stop.request_stop();
  };
  if (const auto first = without_tables(problem, limits.metric)) offer(*first);
  has_searched = true;

  bool is_over = false;
  for (const double seconds : trial_seconds(problem, options)) {
    Limits trial = limits;
    trial.deadline = {std::min(now() + seconds, limits.deadline.moment()), stop.get_token()};
    parts_->backend->search(problem, trial, threads, offer);
    is_over = best.is_shortest() || limits.deadline.has_passed();
    if (is_over) break;
  }
  if (!is_over) parts_->backend->search(problem, limits, threads, offer);
  if (!best.has_any()) throw std::runtime_error("no search found an answer");
  const size_t searched = best.length();
  add_detours(Detours::kUpToSix, end);
  tell_if_better_than(searched);
  return best_answer();
}

}  // namespace shortcube
