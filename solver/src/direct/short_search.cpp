// Iterative deepening over runs of moves on one axis. Of ten moves, four are searched, the fifth is
// hidden by the hash, and five are looked up. That is quick enough even where nothing is pruned.
//
// Elsewhere smaller puzzles prune it. Moves that solve a 5x5 also solve the 3x3 of its corners and
// middle edges, which the same search decides far sooner, and the 2x2, which is one look-up.
#include "direct/short_search.hpp"

#include <algorithm>

namespace shortcube {
namespace {

// The largest filters, in 64-bit words: about 20 bits a key for the 5x5.
constexpr size_t kWordsWhole = size_t{1} << 22;
constexpr size_t kWords3x3 = size_t{1} << 17;

// With fewer moves left, asking the 3x3 costs more than it saves.
constexpr int kFewestToAsk3x3 = 8;

// About three times what any cube needs. Damaged filters could otherwise let through 48^10 nodes.
constexpr uint64_t kMostNodes = 30'000'000;

constexpr uint64_t kNodesBeforeGoalFilters = 20'000;

class Effort {
 public:
  explicit Effort(const ShortLimits& limits)
      : deadline_(limits.deadline), nodes_left_(std::min(limits.nodes, kMostNodes)) {}

  bool is_spent() const { return spent_; }

  bool allows_a_node() {
    spent_ = spent_ || nodes_left_ == 0 || (--nodes_left_ % 1024 == 0 && deadline_.has_passed());
    return !spent_;
  }

 private:
  Deadline deadline_;
  uint64_t nodes_left_;
  bool spent_ = false;
};

Puzzle without_centres(Puzzle puzzle) {
  std::erase_if(puzzle.kinds, is_centre);
  return puzzle;
}

struct Deepening {
  const Puzzle& puzzle;
  const NearSolved& near;  // may leave out its centres
  const CornerSolver& corners;
  RunWords runs;
  Effort& effort;
  const Cube& goal;
  Deepening* smaller_puzzle = nullptr;
  std::optional<NearSolved> around_goal = {};  // sees centres, where `near` may not
  Moves path = {};

  // The fewest moves that solve the cube, left in `path`, or `most` + 1. Once the effort is spent,
  // the length that was being tried.
  int shortest(const Cube& cube, int most, int least = 0) {
    path.clear();
    int length = least;
    while (length <= most && !solves(cube, kNoAxis, length) && !effort.is_spent()) ++length;
    return length;
  }

  bool solves(const Cube& cube, int last_axis, int moves_left) {
    if (moves_left == 0) return puzzle.are_alike(cube, goal);
    if (moves_left > near.radius() && is_ruled_out(cube, moves_left)) return false;
    if (!effort.allows_a_node()) return false;
    const std::array<int, kAxes> bounds = bounds_after_runs(cube, last_axis, moves_left);
    for (const Axis axis : {kUD, kRL, kFB}) {
      if (axis == last_axis) continue;
      const auto longest = static_cast<size_t>(std::max(moves_left - bounds[axis], 0));
      const auto fits = [&](const RunWord& run) { return run.moves.size() <= longest; };
      if (longest == 0) continue;
      const std::span fitting(runs[axis].begin(), std::ranges::partition_point(runs[axis], fits));
      const auto hopeful = near.hopeful_runs(cube, axis, fitting, moves_left);
      for (size_t place = 0; place < fitting.size(); ++place) {
        const Moves& run = fitting[place].moves;
        const int length = static_cast<int>(run.size());
        if (!hopeful[place] || !solves(moved(cube, run), axis, moves_left - length)) continue;
        path.insert(path.begin(), run.begin(), run.end());
        return true;
      }
    }
    return false;
  }

  std::array<int, kAxes> bounds_after_runs(const Cube& cube, int last_axis, int moves_left) const {
    const bool in_reach = around_goal && moves_left <= around_goal->radius() + 1;
    const NearSolved& filters = in_reach ? *around_goal : near;
    return filters.bounds_after_runs(cube, last_axis, std::min(moves_left - 1, filters.radius()));
  }

  bool is_ruled_out(const Cube& cube, int moves_left) const {
    if (corners.distance(cube) > moves_left) return true;
    return smaller_puzzle != nullptr && moves_left >= kFewestToAsk3x3 &&
           smaller_puzzle->shortest(cube, moves_left) > moves_left;
  }
};

}  // namespace

ShortSearch::ShortSearch(TableStore& store, const Puzzle& puzzle, Goals goals)
    : corners_(store),
      near_3x3_(store, "near-3x3", three_by_three(), kWords3x3),
      near_whole_(store, "near-" + puzzle.name(), puzzle, kWordsWhole) {
  if (goals == Goals::kSolved) return;
  near_edges_.emplace(store, "near-edges-" + puzzle.name(), without_centres(puzzle),
                      kWordsWhole * 3 / 2);
}

ShortResult ShortSearch::solve(const Cube& cube, MoveSet metric, const ShortLimits& limits,
                               const Cube& goal) const {
  const bool to_solved = goal == Cube::solved();
  const NearSolved& near = to_solved ? near_whole_ : near_edges_.value();
  Effort effort(limits);
  // The 3x3 gets this puzzle's moves, not its own: M is one move here, and two there.
  const auto deepening = [&](const Puzzle& of, const NearSolved& filters) {
    return Deepening{of, filters, corners_, run_words(of, metric & puzzle().moves), effort, goal};
  };
  Deepening three = deepening(three_by_three(), near_3x3_);
  Deepening whole = deepening(puzzle(), near);
  if (puzzle().has(kHalves)) whole.smaller_puzzle = &three;
  int length = 0;
  const auto deepen = [&](uint64_t nodes) {
    effort = Effort({limits.deadline, nodes});
    length = whole.shortest(cube, kLongest, length);
    return !effort.is_spent();
  };

  // Inner layers commute on the edges, so very many sequences move only centres. When the search
  // gets lost among them, it pays to make filters that see this goal's centres.
  if (!to_solved && limits.nodes > kNodesBeforeGoalFilters && !deepen(kNodesBeforeGoalFilters)) {
    whole.around_goal.emplace(near_whole_, goal);
  }
  if (!deepen(limits.nodes) || length > kLongest) return {std::nullopt, length};
  return {whole.path, length};
}

}  // namespace shortcube
