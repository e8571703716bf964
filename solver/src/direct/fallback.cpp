// The method of blindfold solvers. Up to three turns make every permutation even. Then each kind of
// piece is sorted by one commutator that cycles three pieces and leaves the rest of the cube alone;
// set-up moves bring any three pieces to it, and are undone afterwards.
#include "direct/fallback.hpp"

#include <stdexcept>
#include <vector>

#include "cube/symmetry.hpp"

namespace shortcube {
namespace {

// The content of the first slot goes to the second, the second's to the third, the third's back.
using Triple = std::array<uint8_t, 3>;

constexpr uint8_t kLastSlot = kSlots - 1;

void append(Moves& moves, const Moves& more) {
  for (const Move move : more) moves.push_back(move);
}

// U R U' exchanges just one piece of each layer that is parallel to R, and U 2R U' or U 3R U' one
// centre of each. So the commutator of any of them with such a layer is a 3-cycle.
Moves commutator(Kind kind, const Puzzle& puzzle) {
  const Block middle = puzzle.core_block();
  const std::array<std::pair<Block, Block>, kKinds> blocks{{{kNear, kFarInner},
                                                            {kNear, middle},
                                                            {kNearInner, kFarInner},
                                                            {kNearInner, middle},
                                                            {kNear, kFar},
                                                            {kNear, kFarThird},
                                                            {kNearThird, kFarThird},
                                                            {kNearThird, middle},
                                                            {kNearInner, kFarThird},
                                                            {kNearThird, kFarInner}}};
  const Move up = Move::of(kUD, kNear, 1);
  const Move layer = Move::of(kRL, blocks[kind].second, 1);
  const Moves exchange{up, Move::of(kRL, blocks[kind].first, 1), up.inverse()};
  // With the fixed centres held, M turns the rest of the cube, and later moves must follow it.
  const Symmetry frame = layer.turns_core() ? Symmetry::quarter_turn(kRL) : Symmetry{};
  Moves moves = exchange;
  moves.push_back(layer);
  for (const Move move : inverse(exchange)) moves.push_back(frame(move));
  moves.push_back(layer.inverse());
  return moves;
}

// Every 3-cycle of one kind of piece, by a breadth-first search that runs only as far as needed.
class Cycles {
 public:
  Cycles(Kind kind, const Puzzle& puzzle)
      : kind_(kind), set_ups_(moves_in(puzzle.moves)), commutator_(commutator(kind, puzzle)) {
    Slots pieces = Slots::identity();
    for (const Move move : commutator_) pieces = picked(pieces, sources_of(kind, move));
    const Slots targets = inverted(pieces);
    uint8_t first = 0;
    while (targets[first] == first) ++first;
    queue_.push_back({first, targets[first], targets[targets[first]]});
    first_move(queue_.front()) = kNoSetUp;
  }

  Moves moves_for(Triple triple) {
    while (first_move(triple) == kUnreached) expand(queue_.at(expanded_++));
    Moves set_up;
    while (first_move(triple) != kNoSetUp) {
      set_up.push_back(Move::at(first_move(triple)));
      triple = sources(set_up.back().inverse(), triple);
    }
    Moves moves = set_up;
    append(moves, commutator_);
    append(moves, inverse(set_up));
    return moves;
  }

 private:
  static constexpr uint8_t kNoSetUp = kMoves;
  static constexpr uint8_t kUnreached = kMoves + 1;

  uint8_t& first_move(Triple triple) {
    return first_moves_[(triple[0] * kSlots + triple[1]) * kSlots + triple[2]];
  }

  Triple sources(Move move, Triple triple) const {
    const Slots& all = sources_of(kind_, move);
    return {all[triple[0]], all[triple[1]], all[triple[2]]};
  }

  void expand(Triple triple) {
    for (const Move move : set_ups_) {
      const Triple before = sources(move, triple);
      if (first_move(before) != kUnreached) continue;
      first_move(before) = move.index;
      queue_.push_back(before);
    }
  }

  Kind kind_;
  Moves set_ups_;
  Moves commutator_;
  std::vector<uint8_t> first_moves_ =
      std::vector<uint8_t>(size_t{kSlots} * kSlots * kSlots, kUnreached);
  std::vector<Triple> queue_;
  size_t expanded_ = 0;
};

// The cycles that put slot `target` right without disturbing the pieces before it.
std::vector<Triple> cycles_to_fill(uint8_t target, const Slots& now, const Slots& home, int size) {
  const auto piece = [size](int slot) { return slot / size; };
  const auto is_wrong = [&](int slot) { return now[slot] != home[slot]; };
  uint8_t source = target;
  while (source < kSlots && !(now[source] == home[target] && is_wrong(source))) ++source;
  if (source == kSlots || piece(target) == piece(kLastSlot)) {
    throw std::invalid_argument("the cube is impossible");
  }

  if (piece(source) == piece(target)) {
    // Out and back in by another sticker. `other` is restored, and the last piece takes the twist.
    const uint8_t other = target == 0 ? size : 0;
    return {{source, other, kLastSlot}, {other, target, kLastSlot}};
  }
  // Any later piece will do for the third. The best is the home of what `target` holds now.
  uint8_t third = target;
  for (uint8_t slot = target + size; slot < kSlots; ++slot) {
    if (piece(slot) == piece(source) || !is_wrong(slot)) continue;
    if (third == target || home[slot] == now[target]) third = slot;
  }
  // Only the two are wrong. Unless they are the last two, which parity rules out, borrow a third.
  if (third == target) third = piece(source) == piece(kLastSlot) ? source - size : kLastSlot;
  if (piece(third) == piece(target)) throw std::invalid_argument("the cube is impossible");
  return {{source, target, third}};
}

}  // namespace

Moves solve_by_cycles(const Cube7& cube, const Puzzle& puzzle) {
  Moves moves;
  if (is_odd(cube[kCorners])) append(moves, {Move::of(kUD, kNear, 1)});  // middle edges too
  if (is_odd(cube[kWings])) append(moves, {Move::of(kUD, kNearInner, 1)});
  if (puzzle.is_large() && is_odd(cube[kInnerWings])) append(moves, {Move::of(kUD, kNearThird, 1)});
  Cube7 now = moved(cube, moves);
  const Cube7 solved;
  for (const Kind kind : puzzle.kinds) {
    Cycles cycles(kind, puzzle);
    const int size = kSlotsPerPiece[kind];
    for (uint8_t target = 0; target < kSlots; target += size) {
      if (now[kind][target] == solved[kind][target]) continue;
      for (const Triple triple : cycles_to_fill(target, now[kind], solved[kind], size)) {
        const Moves cycle = cycles.moves_for(triple);
        now = moved(now, cycle);
        append(moves, cycle);
      }
    }
  }
  return puzzle.shortened(moves, kAllMoves);
}

}  // namespace shortcube
