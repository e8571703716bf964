// Iterative deepening that meets the positions near solved half-way: ten moves are five searched
// and five looked up. That is quick enough even where nothing can be pruned.
//
// Elsewhere smaller puzzles prune it. Moves that solve a 5x5 also solve the 3x3 of its corners and
// middle edges, which the same search decides far sooner, and the 2x2, which is one look-up.
#include "direct/short_search.hpp"

#include <algorithm>
#include <bit>

#include "direct/move_order.hpp"

namespace shortcube {
namespace {

constexpr Twist kOuterLayers = 0xC3;
constexpr Twist kAllLayers = 0xFF;

// With fewer moves left, asking the 3x3 costs more than it saves.
constexpr int kFewestToAsk3x3 = 7;

// Several times what any cube needs. Damaged filters could otherwise let through 48^10 nodes.
constexpr uint64_t kMostNodes = 50'000'000;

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
  MoveOrder order;
  Effort& effort;
  Deepening* smaller_puzzle = nullptr;
  Moves path = {};

  // The fewest moves that solve the cube, left in `path`, or `most` + 1. Once the effort is spent,
  // the length that was being tried.
  int shortest(const Cube& cube, int most) {
    path.clear();
    int length = 0;
    while (length <= most && !solves(cube, {}, length) && !effort.is_spent()) ++length;
    return length;
  }

  bool solves(const Cube& cube, MoveOrder::Run run, int moves_left) {
    if (moves_left == 0) return is_solved(cube);
    const bool is_far = moves_left > NearSolved::kRadius;
    if (is_far && is_ruled_out(cube, moves_left)) return false;
    if (!effort.allows_a_node()) return false;
    MoveSet moves = order.allowed_after(run);
    if (moves_left - 1 <= NearSolved::kRadius) {
      moves = near.moves_to_within(moves_left - 1, cube, moves);
    }
    for (; moves != 0; moves &= moves - 1) {
      const Move move = Move::at(std::countr_zero(moves));
      path.push_back(move);
      if (solves(moved(cube, move), order.after(run, move), moves_left - 1)) return true;
      path.pop_back();
    }
    return false;
  }

  bool is_ruled_out(const Cube& cube, int moves_left) const {
    if (corners.distance(cube) > moves_left) return true;
    return smaller_puzzle != nullptr && moves_left >= kFewestToAsk3x3 &&
           smaller_puzzle->shortest(cube, moves_left) > moves_left;
  }

  bool is_solved(const Cube& cube) const {
    static const Cube solved = Cube::solved();
    return std::ranges::all_of(near.puzzle().kinds,
                               [&](Kind kind) { return cube[kind] == solved[kind]; });
  }
};

}  // namespace

ShortSearch::ShortSearch(TableStore& store)
    : corners_(store),
      near_3x3_(store, {"3x3", {kHalves, kCorners}, kOuterLayers, 16}),
      near_5x5_(store, {"5x5", {kWings, kHalves, kXCentres, kTCentres, kCorners}, kAllLayers, 21}) {
}

ShortResult ShortSearch::solve(const Cube& cube, MoveSet metric, ShortLimits limits) const {
  Effort effort(limits);
  Deepening three{near_3x3_, corners_, MoveOrder(metric, kOuterLayers), effort};
  Deepening five{near_5x5_, corners_, MoveOrder(metric, kAllLayers), effort, &three};
  const int length = five.shortest(cube, kLongest);
  if (length > kLongest || effort.is_spent()) return {std::nullopt, length};
  return {five.path, length};
}

}  // namespace shortcube
