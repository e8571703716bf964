#include "direct/wing_search.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>
#include <vector>

namespace shortcube {
namespace {

constexpr int kFromGoal = 7;  // about a million sequences
constexpr int kMostFromCube = 9;
constexpr size_t kPlaces = size_t{1} << 22;

std::optional<Axis> axis_of_faults(const Puzzle& puzzle, const Cube& cube, const Cube& goal) {
  const auto is_sound = [&](Kind kind) { return kind == kWings || cube[kind] == goal[kind]; };
  if (!std::ranges::all_of(puzzle.kinds, is_sound)) return std::nullopt;
  for (const Axis axis : {kUD, kRL, kFB}) {
    int slot = 0;
    while (slot < kSlots && (cube[kWings][slot] == goal[kWings][slot] ||
                             std::abs(layer_of(kWings, slot, axis)) == 1)) {
      ++slot;
    }
    if (slot == kSlots) return axis;
  }
  return std::nullopt;
}

class Meeting {
 public:
  Meeting(const Puzzle& puzzle, Axis axis, const ShortLimits& limits)
      : puzzle_(puzzle),
        moves_(moves_in(moves_where([axis](Move move) {
          const bool is_inner = move.block() == kNearInner || move.block() == kFarInner;
          return move.axis() == axis ? is_inner : move.is_outer() && move.is_half_turn();
        }))),
        limits_(limits) {}

  std::optional<Moves> shortest(const Cube& cube, const Cube& goal, MoveSet metric) {
    for (int length = kFromGoal; length >= 0;
         --length) {  // so that a short way replaces a long one
      walk(goal, length, 0, [&](uint64_t hash, uint32_t path) {
        way_at(hash) = {mark_of(hash), path};
      });
    }
    std::optional<Moves> best;
    for (int length = 0; length <= kMostFromCube && !best; ++length) {
      walk(cube, length, 0, [&](uint64_t hash, uint64_t path) {
        if (way_at(hash).mark != mark_of(hash)) return;
        Moves moves = moves_of(path);
        for (const Move move : inverse(moves_of(way_at(hash).path))) moves.push_back(move);
        if (!puzzle_.are_alike(moved(cube, moves), goal)) return;
        moves = puzzle_.shortened(moves, metric);
        if (!best || moves.size() < best->size()) best = moves;
      });
    }
    return best;
  }

 private:
  // A path has four bits a move, the last one lowest: its place among the moves, plus one.
  struct Way {
    uint32_t mark = 0;
    uint32_t path = 0;
  };

  static uint32_t mark_of(uint64_t hash) { return static_cast<uint32_t>(hash >> 32); }
  Way& way_at(uint64_t hash) { return ways_[hash % kPlaces]; }

  Moves moves_of(uint64_t path) const {
    Moves moves;
    for (; path != 0; path >>= 4) moves.insert(moves.begin(), moves_[(path & 15) - 1]);
    return moves;
  }

  template <class OnEnd>
  void walk(const Cube& cube, int moves_left, uint64_t path, const OnEnd& on_end) {
    if (moves_left == 0) return on_end(puzzle_.hash(cube), path);
    if (moves_left > 2 && (++nodes_ > limits_.nodes || limits_.deadline.has_passed())) return;
    for (size_t place = 0; place < moves_.size(); ++place) {
      const Move move = moves_[place];
      if (path != 0) {  // moves on one axis commute, so one order will do
        const Move last = moves_[(path & 15) - 1];
        if (last.axis() == move.axis() && last.block() >= move.block()) continue;
      }
      walk(moved(cube, move), moves_left - 1, path << 4 | (place + 1), on_end);
    }
  }

  const Puzzle& puzzle_;
  Moves moves_;
  ShortLimits limits_;
  uint64_t nodes_ = 0;
  // A way that another overwrites is lost, but a solution has several forms to be found by.
  std::vector<Way> ways_ = std::vector<Way>(kPlaces);
};

}  // namespace

std::optional<Moves> solve_wings(const Puzzle& puzzle, const Cube& cube, const Cube& goal,
                                 MoveSet metric, const ShortLimits& limits) {
  for (const Moves& rotation : puzzle.rotations()) {
    const Cube held = moved(goal, rotation);
    const std::optional<Axis> axis = axis_of_faults(puzzle, cube, held);
    try {
      if (axis) return Meeting(puzzle, *axis, limits).shortest(cube, held, metric);
    } catch (const std::bad_alloc&) {
      break;  // the stages can do with less
    }
  }
  return std::nullopt;
}

}  // namespace shortcube
