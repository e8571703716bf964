// The moves that the search uses. All hold the core still, and with it any fixed centres.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <vector>

#include "cube/geometry.hpp"

namespace shortcube {

// The layers that a move turns. "Near" is the positive end of the axis. On R-L a 5x5 has
// R, L, Rw, Lw, 2R, 2L, and Rw with Lw', which is written as one M and a free rotation.
// The *deep* blocks are the same one layer further in: 3Rw, 3Lw, 3R, 3L, and a 7x7's M.
enum Block : uint8_t {
  kNear,
  kFar,
  kNearWide,
  kFarWide,
  kNearInner,
  kFarInner,
  kBothWide,
  kNearDeep,
  kFarDeep,
  kNearThird,
  kFarThird,
  kBothDeep
};
constexpr int kBlocksOfFive = 7;
constexpr int kBlocks = 12;
constexpr int kMoves = kAxes * kBlocks * 3;

// The block that does to the inner 5x5 of a 7x7 what this one does to a 5x5.
constexpr Block deeper(Block block) {
  return block <= kFar ? block : static_cast<Block>(block + kNearDeep - kNearWide);
}
// The same layers, counted from the other end.
constexpr Block opposite(Block block) {
  constexpr std::array kOpposites{kFar,      kNear,    kFarWide,  kNearWide, kFarInner,  kNearInner,
                                  kBothWide, kFarDeep, kNearDeep, kFarThird, kNearThird, kBothDeep};
  return kOpposites[block];
}

// What a run of moves on one axis adds up to: the quarter turns of layers 3, 2, -2, -3, 1 and -1,
// in two bits each from the lowest. Twists form a commutative group, and a 5x5 has the first 256.
using Twist = uint16_t;
constexpr int kTwistsOfFive = 256;
constexpr int kTwists = 4096;

constexpr Twist add_twists(Twist a, Twist b) {
  return ((a & 0x555) + (b & 0x555)) ^ ((a ^ b) & 0xAAA);
}

constexpr int quarters_of_layer(Twist twist, int layer) {
  constexpr std::array kShifts{6, 4, 10, 12, 8, 2, 0};
  return twist >> kShifts[layer + kOuterLayer] & 3;
}

struct Move {
  uint8_t index = 0;  // a 5x5's 63 come first

  // `quarters`, 1..3, are clockwise as seen from the positive end, whichever block turns.
  static constexpr Move of(Axis axis, Block block, int quarters) {
    constexpr int kDeepBlocks = kBlocks - kBlocksOfFive;
    const int place = block < kBlocksOfFive
                          ? axis * kBlocksOfFive + block
                          : kAxes * kBlocksOfFive + axis * kDeepBlocks + block - kBlocksOfFive;
    return at(place * 3 + quarters - 1);
  }
  static constexpr Move at(int index) { return {static_cast<uint8_t>(index)}; }

  constexpr Axis axis() const;
  constexpr Block block() const;
  constexpr Twist twist() const;
  constexpr int quarters() const { return index % 3 + 1; }
  constexpr bool is_half_turn() const { return quarters() == 2; }
  constexpr bool is_outer() const { return block() <= kFar; }
  constexpr bool turns_core() const { return block() == opposite(block()); }
  constexpr Move inverse() const { return at(index + 4 - 2 * quarters()); }
  constexpr bool operator==(const Move&) const = default;
};

struct MoveFacts {
  Axis axis;
  Block block;
  Twist twist;
};

inline constexpr auto kMoveFacts = [] {
  constexpr std::array<Twist, kBlocks> kOneQuarter{0x001, 0x040, 0x005, 0x050, 0x004, 0x010,
                                                   0x055, 0x105, 0x450, 0x100, 0x400, 0x555};
  std::array<MoveFacts, kMoves> facts{};
  for (const Axis axis : {kUD, kRL, kFB}) {
    for (int place = 0; place < kBlocks; ++place) {
      const auto block = static_cast<Block>(place);
      for (const int quarters : {1, 2, 3}) {
        const auto twist = static_cast<Twist>(kOneQuarter[block] * quarters);
        facts[Move::of(axis, block, quarters).index] = {axis, block, twist};
      }
    }
  }
  return facts;
}();

constexpr Axis Move::axis() const { return kMoveFacts[index].axis; }
constexpr Block Move::block() const { return kMoveFacts[index].block; }
constexpr Twist Move::twist() const { return kMoveFacts[index].twist; }

using Moves = std::vector<Move>;

// Opposite faces commute, so they are tried in one order only.
constexpr bool may_follow(Move earlier, Move later) {
  return earlier.axis() != later.axis() || earlier.block() < later.block();
}

// One bit for each Move::index.
using MoveSet = __uint128_t;

template <class Test>
constexpr MoveSet moves_where(Test test) {
  MoveSet set = 0;
  for (int index = 0; index < kMoves; ++index) {
    if (test(Move::at(index))) set |= MoveSet{1} << index;
  }
  return set;
}

constexpr bool contains(MoveSet set, Move move) { return (set >> move.index & 1) != 0; }

constexpr int count_of(MoveSet set) {
  return std::popcount(static_cast<uint64_t>(set)) +
         std::popcount(static_cast<uint64_t>(set >> 64));
}

constexpr MoveSet turns_of(Block block) {
  return moves_where([block](Move move) { return move.block() == block; });
}

// These hold the moves of every size. Puzzle::moves says which a size has.
constexpr MoveSet kAllMoves = moves_where([](Move) { return true; });
constexpr MoveSet kHalfTurns = moves_where([](Move move) { return move.is_half_turn(); });
constexpr MoveSet kOuterTurns = turns_of(kNear) | turns_of(kFar);
constexpr MoveSet kWideTurns = turns_of(kNearWide) | turns_of(kFarWide);
constexpr MoveSet kOuterAndWideTurns =
    kOuterTurns | kWideTurns | turns_of(kNearDeep) | turns_of(kFarDeep);

constexpr MoveSet kMovesOfFive =
    moves_where([](Move move) { return move.block() < kBlocksOfFive; });
// All but the middle layer: one M, E or S on a 5x5, and only a rotation on a 4x4.
constexpr MoveSet kCoreTurns = turns_of(kBothWide);

// What does to the inner 5x5 or 4x4 of a larger cube as these moves do to a 5x5 or 4x4.
constexpr MoveSet deeper(MoveSet moves) {
  MoveSet set = 0;
  for (int index = 0; index < kMoves; ++index) {
    const Move move = Move::at(index);
    if (!contains(moves & kMovesOfFive, move)) continue;
    set |= MoveSet{1} << Move::of(move.axis(), deeper(move.block()), move.quarters()).index;
  }
  return set;
}

constexpr MoveSet moves_on(Axis axis) {
  return moves_where([axis](Move move) { return move.axis() == axis; });
}

Moves moves_in(MoveSet set);
Moves joined(std::initializer_list<Moves> parts);
Moves inverse(const Moves& moves);

// Visits the sequences of this many outer turns. Turns that commute come in one order only.
void for_each_outer_word(size_t length, const std::function<void(const Moves&)>& visit);

}  // namespace shortcube
