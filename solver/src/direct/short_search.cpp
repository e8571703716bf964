// Iterative deepening over runs of moves on one axis. Of ten moves, four are searched, the fifth is
// hidden by the hash, and five are looked up. That is quick enough even where nothing is pruned.
//
// Elsewhere smaller puzzles prune it. Moves that solve a 5x5 also solve the 3x3 of its corners and
// middle edges, which the same search decides far sooner, and the 2x2, which is one look-up.
//
// A 7x7 has no filters of its own, but asks those of the 5x5 about its outer and its inner 5x5. A
// 6x6 does the same with 4x4s.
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

const Puzzle& filtered_for(const Puzzle& puzzle) {
  return puzzle.is_large() ? *Puzzle::of_size(puzzle.size - 2) : puzzle;
}

template <class Pieces>
struct Deepening {
  static constexpr bool kIsLarge = std::is_same_v<Pieces, Cube7>;
  static constexpr int kLongest = kIsLarge ? ShortSearch::kLongestIfLarge : ShortSearch::kLongest;

  const Puzzle& puzzle;
  const NearSolved& near;  // may leave out its centres
  const CornerSolver& corners;
  const RunWords& runs;
  Effort& effort;
  const Pieces& goal;
  Deepening<Cube>* smaller_puzzle = nullptr;
  std::optional<NearSolved> around_goal = {};  // sees centres, where `near` may not
  Moves path = {};

  // With `of_solved`, it may make filters like those around its own goal.
  ShortResult search(const Pieces& cube, const ShortLimits& limits, const NearSolved* of_solved) {
    int length = 0;
    const auto deepen = [&](uint64_t nodes) {
      effort = Effort({limits.deadline, nodes});
      length = shortest(cube, kLongest, length);
      return !effort.is_spent();
    };
    // Inner layers commute on the edges, so very many sequences move only centres. When the search
    // gets lost among them, it pays to make filters that see this goal's centres.
    if (of_solved != nullptr && limits.nodes > kNodesBeforeGoalFilters &&
        !deepen(kNodesBeforeGoalFilters)) {
      around_goal.emplace(*of_solved, goal);
    }
    if (!deepen(limits.nodes) || length > kLongest) return {std::nullopt, length};
    return {path, length};
  }

  // The fewest moves that solve the cube, left in `path`, or `most` + 1. Once the effort is spent,
  // the length that was being tried.
  int shortest(const Pieces& cube, int most, int least = 0) {
    path.clear();
    int length = least;
    while (length <= most && !solves(cube, kNoAxis, length) && !effort.is_spent()) ++length;
    return length;
  }

  bool solves(const Pieces& cube, int last_axis, int moves_left) {
    // A large cube has thousands of runs, so each of them counts, and meets the quickest test
    // first.
    if (kIsLarge && (!effort.allows_a_node() || corners.distance(cube) > moves_left)) return false;
    if (moves_left == 0) return puzzle.are_alike(cube, goal);
    if (moves_left > near.radius() && is_ruled_out(cube, moves_left)) return false;
    if (!kIsLarge && !effort.allows_a_node()) return false;
    const std::array<int, kAxes> bounds = bounds_after_runs(cube, last_axis, moves_left);
    for (const Axis axis : {kUD, kRL, kFB}) {
      if (axis == last_axis) continue;
      const auto longest = static_cast<size_t>(std::max(moves_left - bounds[axis], 0));
      const auto fits = [&](const RunWord& run) { return run.moves.size() <= longest; };
      if (longest == 0) continue;
      const std::span fitting(runs[axis].begin(), std::ranges::partition_point(runs[axis], fits));
      std::bitset<kTwistsOfFive> hopeful;
      if (!kIsLarge) hopeful = near.hopeful_runs(cube, axis, fitting, moves_left);
      for (size_t place = 0; place < fitting.size(); ++place) {
        const Moves& run = fitting[place].moves;
        const int length = static_cast<int>(run.size());
        if (kIsLarge ? effort.is_spent() : !hopeful[place]) continue;
        if (!solves(moved(cube, run), axis, moves_left - length)) continue;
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

  std::array<int, kAxes> bounds_after_runs(const Cube7& cube, int last_axis, int moves_left) const {
    std::array<int, kAxes> bounds = bounds_after_runs(cube.outer(), last_axis, moves_left);
    const std::array<int, kAxes> inner = bounds_after_runs(cube.inner(), last_axis, moves_left);
    for (int axis = 0; axis < kAxes; ++axis) bounds[axis] = std::max(bounds[axis], inner[axis]);
    return bounds;
  }

  bool is_ruled_out(const Cube& cube, int moves_left) const {
    if (corners.distance(cube) > moves_left) return true;
    return smaller_puzzle != nullptr && moves_left >= kFewestToAsk3x3 &&
           smaller_puzzle->shortest(cube, moves_left) > moves_left;
  }
};

}  // namespace

ShortSearch::ShortSearch(TableStore& store, const Puzzle& puzzle, Goals goals)
    : puzzle_(puzzle),
      corners_(store),
      near_3x3_(store, "near-3x3", three_by_three(), kWords3x3),
      near_whole_(store, "near-" + filtered_for(puzzle).name(), filtered_for(puzzle), kWordsWhole) {
  if (goals == Goals::kSolved) return;
  const Puzzle& filtered = filtered_for(puzzle);
  near_edges_.emplace(store, "near-edges-" + filtered.name(), without_centres(filtered),
                      kWordsWhole * 3 / 2);
}

ShortResult ShortSearch::solve(const Cube7& cube, MoveSet metric, const ShortLimits& limits,
                               const Cube7& goal) const {
  const bool to_solved = goal == Cube7::solved();
  const NearSolved& near = to_solved ? near_whole_ : near_edges_.value();
  Effort effort(limits);
  // The 3x3 gets this puzzle's moves, not its own: M is one move here, and two there.
  const RunWords runs_of_3x3 = run_words(three_by_three(), metric & near.puzzle().moves);
  Deepening<Cube> three{three_by_three(), near_3x3_, corners_, runs_of_3x3, effort, goal};
  const RunWords runs = run_words(puzzle_, metric & puzzle_.moves);
  return puzzle_.with_own_pieces(cube, [&]<class Pieces>(const Pieces& own) {
    Deepening<Pieces> whole{puzzle_, near, corners_, runs, effort, goal};
    if (puzzle_.has(kHalves)) whole.smaller_puzzle = &three;
    return whole.search(own, limits, to_solved || puzzle_.is_large() ? nullptr : &near_whole_);
  });
}

}  // namespace shortcube
