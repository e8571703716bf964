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
constexpr size_t kWords5x5 = size_t{1} << 22;
constexpr size_t kWords3x3 = size_t{1} << 17;

// With fewer moves left, asking the 3x3 costs more than it saves.
constexpr int kFewestToAsk3x3 = 8;

// About three times what any cube needs. Damaged filters could otherwise let through 48^10 nodes.
constexpr uint64_t kMostNodes = 30'000'000;

class Effort {
 public:
  explicit Effort(ShortLimits limits)
      : deadline_(limits.deadline), nodes_left_(std::min(limits.nodes, kMostNodes)) {}

  bool is_spent() const { return spent_; }

  bool allows_a_node() {
    spent_ = spent_ || nodes_left_ == 0 || (--nodes_left_ % 1024 == 0 && now() >= deadline_);
    return !spent_;
  }

 private:
  double deadline_;
  uint64_t nodes_left_;
  bool spent_ = false;
};

struct Deepening {
  const NearSolved& near;
  const CornerSolver& corners;
  Puzzle::Runs runs;
  Effort& effort;
  Deepening* smaller_puzzle = nullptr;
  Moves path = {};

  // The fewest moves that solve the cube, left in `path`, or `most` + 1. Once the effort is spent,
  // the length that was being tried.
  int shortest(const Cube& cube, int most) {
    path.clear();
    int length = 0;
    while (length <= most && !solves(cube, kNoAxis, length) && !effort.is_spent()) ++length;
    return length;
  }

  bool solves(const Cube& cube, int last_axis, int moves_left) {
    if (moves_left == 0) return near.puzzle().is_solved(cube);
    if (moves_left > NearSolved::kRadius && is_ruled_out(cube, moves_left)) return false;
    if (!effort.allows_a_node()) return false;
    const int radius = std::min(moves_left - 1, NearSolved::kRadius);
    const std::array<int, kAxes> bounds = near.bounds_after_runs(cube, last_axis, radius);
    for (const Axis axis : {kUD, kRL, kFB}) {
      if (axis == last_axis) continue;
      for (const Moves& run : runs[axis]) {
        const int length = static_cast<int>(run.size());
        if (length + bounds[axis] > moves_left) break;
        if (!solves(moved(cube, run), axis, moves_left - length)) continue;
        path.insert(path.begin(), run.begin(), run.end());
        return true;
      }
    }
    return false;
  }

  bool is_ruled_out(const Cube& cube, int moves_left) const {
    if (corners.distance(cube) > moves_left) return true;
    return smaller_puzzle != nullptr && moves_left >= kFewestToAsk3x3 &&
           smaller_puzzle->shortest(cube, moves_left) > moves_left;
  }
};

}  // namespace

ShortSearch::ShortSearch(TableStore& store)
    : corners_(store),
      near_3x3_(store, "near-3x3", Puzzle::three(), kWords3x3),
      near_5x5_(store, "near-5x5", Puzzle::five(), kWords5x5) {}

ShortResult ShortSearch::solve(const Cube& cube, MoveSet metric, ShortLimits limits) const {
  Effort effort(limits);
  Deepening three{near_3x3_, corners_, near_3x3_.puzzle().runs(metric), effort};
  Deepening five{near_5x5_, corners_, near_5x5_.puzzle().runs(metric), effort, &three};
  const int length = five.shortest(cube, kLongest);
  if (length > kLongest || effort.is_spent()) return {std::nullopt, length};
  return {five.path, length};
}

}  // namespace shortcube
