// The 63 moves that the search uses. All hold the core still, and with it any fixed centres.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <vector>

#include "cube/geometry.hpp"

namespace shortcube {

// The layers that a move turns. "Near" is the positive end of the axis: on R-L these are
// R, L, Rw, Lw, 2R, 2L, and Rw with Lw', which is written as one M and a free rotation.
enum Block : uint8_t { kNear, kFar, kNearWide, kFarWide, kNearInner, kFarInner, kBothWide };
constexpr int kBlocks = 7;
constexpr int kMovesPerAxis = kBlocks * 3;
constexpr int kMoves = kAxes * kMovesPerAxis;

// What a run of moves on one axis adds up to: the quarter turns of layers 2, 1, -1 and -2, in two
// bits each from the lowest. The 256 twists form a commutative group.
using Twist = uint8_t;
constexpr int kTwists = 256;

constexpr Twist add_twists(Twist a, Twist b) {
  return ((a & 0x55) + (b & 0x55)) ^ ((a ^ b) & 0xAA);
}

constexpr int quarters_of_layer(Twist twist, int layer) {
  return layer == 0 ? 0 : twist >> (2 * (layer > 0 ? 2 - layer : 1 - layer)) & 3;
}

struct Move {
  uint8_t index = 0;  // 0..62

  // `quarters`, 1..3, are clockwise as seen from the positive end, whichever block turns.
  static constexpr Move of(Axis axis, Block block, int quarters) {
    return {static_cast<uint8_t>(axis * kMovesPerAxis + block * 3 + quarters - 1)};
  }
  static constexpr Move at(int index) { return {static_cast<uint8_t>(index)}; }

  constexpr Axis axis() const { return static_cast<Axis>(index / kMovesPerAxis); }
  constexpr Block block() const { return static_cast<Block>(index / 3 % kBlocks); }
  constexpr int quarters() const { return index % 3 + 1; }
  constexpr bool is_half_turn() const { return quarters() == 2; }
  constexpr bool is_outer() const { return block() <= kFar; }
  constexpr Move inverse() const { return of(axis(), block(), 4 - quarters()); }
  constexpr Twist twist() const {
    constexpr std::array<Twist, kBlocks> kOneQuarter{0x01, 0x40, 0x05, 0x50, 0x04, 0x10, 0x55};
    return kOneQuarter[block()] * quarters();
  }
  constexpr bool operator==(const Move&) const = default;
};

using Moves = std::vector<Move>;

// Opposite faces commute, so they are tried in one order only.
constexpr bool may_follow(Move earlier, Move later) {
  return earlier.axis() != later.axis() || earlier.block() < later.block();
}

// One bit for each Move::index.
using MoveSet = uint64_t;

template <class Test>
constexpr MoveSet moves_where(Test test) {
  MoveSet set = 0;
  for (int index = 0; index < kMoves; ++index) {
    if (test(Move::at(index))) set |= MoveSet{1} << index;
  }
  return set;
}

constexpr bool contains(MoveSet set, Move move) { return (set >> move.index & 1) != 0; }

constexpr MoveSet kAllMoves = moves_where([](Move) { return true; });
constexpr MoveSet kHalfTurns = moves_where([](Move move) { return move.is_half_turn(); });
constexpr MoveSet kOuterTurns = moves_where([](Move move) { return move.is_outer(); });
constexpr MoveSet kOuterAndWideTurns =
    moves_where([](Move move) { return move.block() <= kFarWide; });

// All but the middle layer: one M, E or S on a 5x5, and only a rotation on a cube with no middle.
constexpr MoveSet kCoreTurns = moves_where([](Move move) { return move.block() == kBothWide; });

constexpr MoveSet moves_on(Axis axis) {
  return moves_where([axis](Move move) { return move.axis() == axis; });
}

Moves moves_in(MoveSet set);
Moves joined(std::initializer_list<Moves> parts);
Moves inverse(const Moves& moves);

// Visits the sequences of this many outer turns. Turns that commute come in one order only.
void for_each_outer_word(size_t length, const std::function<void(const Moves&)>& visit);

// For each twist of an axis, one shortest way to make it from the moves of `metric`.
// The word is empty for a twist that those moves cannot make.
std::array<Moves, kTwists> shortest_words(MoveSet metric, Axis axis);

// Rewrites every run on one axis in the fewest moves of a metric, which must be able to make it.
class Shortener {
 public:
  explicit Shortener(MoveSet metric);
  Moves operator()(const Moves& moves) const;

 private:
  std::array<std::array<Moves, kTwists>, kAxes> words_;
};

inline Moves shortened(const Moves& moves, MoveSet metric) { return Shortener(metric)(moves); }

}  // namespace shortcube
