// The D-L-B corner is taken as solved, whatever its colours, and U, R and F move the other seven.
#include "direct/corners.hpp"

#include <algorithm>
#include <bit>
#include <deque>

#include "cube/symmetry.hpp"

namespace shortcube {
namespace {

constexpr int kMovingCorners = 7;
constexpr int kFixedSlot = kMovingCorners * 3;
constexpr size_t kPositions = size_t{5040} * 729;  // 7! orders, and 3^6 twists: the last follows
constexpr MoveSet kTurns = moves_where([](Move move) { return move.block() == kNear; });
constexpr uint8_t kUnreached = 255;

}  // namespace

CornerSolver::CornerSolver(TableStore& store) {
  for (int index = 0; index < kSymmetries; ++index) {
    const Symmetry rotation = Symmetry::at(index);
    if (rotation.is_mirror_image()) continue;
    Slots images = Slots::identity();
    for (int slot = 0; slot < kSlots; ++slot) {
      images[slot] = slot_at(kCorners, rotation(slot_points(kCorners)[slot]));
    }
    recolourings_[inverted(images)[kFixedSlot]] = images;
  }
  Fingerprint fingerprint{kPositions};
  for (const Move move : moves_in(kTurns)) {
    fingerprint = fingerprint.with(index_of(move_shuffles()[move.index][kCorners]));
  }
  distances_ = store.get<uint8_t>("2x2", fingerprint, [this] { return make_distances(); });
}

size_t CornerSolver::index_of(const Slots& corners) const {
  const Slots stickers = picked(recolourings_[corners[kFixedSlot]], corners);
  unsigned unused = (1U << kMovingCorners) - 1;
  size_t index = 0;
  for (size_t corner = 0; corner + 1 < kMovingCorners; ++corner) {
    const unsigned sticker = stickers[corner * 3];
    const unsigned piece = 1U << sticker / 3;
    index = index * (kMovingCorners - corner) + std::popcount(unused & (piece - 1));
    index = index * 3 + sticker % 3;
    unused &= ~piece;
  }
  return index;
}

std::vector<uint8_t> CornerSolver::make_distances() const {
  const Moves turns = moves_in(kTurns);
  const auto& shuffles = move_shuffles();
  std::vector<uint8_t> distances(kPositions, kUnreached);
  std::deque<Slots> queue{Slots::identity()};
  distances[index_of(queue.front())] = 0;
  for (; !queue.empty(); queue.pop_front()) {
    const uint8_t distance = distances[index_of(queue.front())];
    for (const Move turn : turns) {
      const Slots next = picked(queue.front(), shuffles[turn.index][kCorners]);
      uint8_t& entry = distances[index_of(next)];
      if (entry != kUnreached) continue;
      entry = distance + 1;
      queue.push_back(next);
    }
  }
  return distances;
}

Finisher::Outcome CornerSolver::finish(const Pool& pool, const FinishBudget& budget,
                                       const OnFinish& on_finish) const {
  constexpr uint64_t kMostNodes = 1'000'000;  // only a damaged table leads to so many
  const Cube cube = pool.cube_after(pool[0]);
  const std::optional<Moves> shortest = solve(cube);
  if (shortest) on_finish(pool[0], *shortest);
  uint64_t nodes = 1;
  if (shortest && budget.total_to_beat) {
    Moves moves;
    size_t length = shortest->size();
    const auto goes_on = [&] { return length < budget.total_to_beat() && ++nodes < kMostNodes; };
    for (; goes_on(); ++length) {
      try_all(cube, static_cast<int>(length), moves, goes_on, [&] { on_finish(pool[0], moves); });
    }
  }
  return {nodes, pool.size() == 1};
}

void CornerSolver::try_all(const Cube& cube, int left, Moves& moves,
                           const std::function<bool()>& goes_on,
                           const std::function<void()>& on_solved) const {
  if (distance(cube) > left || !goes_on()) return;
  if (left == 0) return on_solved();
  for (const Move turn : moves_in(kTurns)) {
    if (!moves.empty() && moves.back().axis() == turn.axis()) continue;
    moves.push_back(turn);
    try_all(moved(cube, turn), left - 1, moves, goes_on, on_solved);
    moves.pop_back();
  }
}

std::optional<Moves> CornerSolver::solve(const Cube& cube) const {
  const Moves turns = moves_in(kTurns);
  Moves moves;
  for (Cube now = cube; index_of(now[kCorners]) != index_of(Slots::identity());) {
    const auto closer = std::ranges::find(turns, distance(now) - 1,
                                          [&](Move turn) { return distance(moved(now, turn)); });
    if (closer == turns.end()) return std::nullopt;
    moves.push_back(*closer);
    now = moved(now, *closer);
  }
  return moves;
}

}  // namespace shortcube
