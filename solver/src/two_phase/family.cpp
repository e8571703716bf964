#include "two_phase/family.hpp"

#include <bit>
#include <unordered_map>

#include "platform/powers.hpp"
#include "two_phase/phase1_graph.hpp"

namespace shortcube {
namespace {

constexpr double kPhase2Growth = 6.7;  // in the cubes that it finishes, for each move more
// Longer cubes add next to nothing: to their family, and as the first of a new one.
constexpr int kMostExtraMoves = 3;

// Phase 2's moves, and by each the ones that may follow it. The last entry is for the first move.
struct Phase2Turns {
  std::vector<Order> orders;
  std::vector<uint32_t> after;

  Phase2Turns() {
    const Moves moves = moves_in(kPhase2Moves);
    for (const Move move : moves) {
      orders.push_back(Order::of(Cube3::of(move)));
      after.push_back(0);
      for (size_t next = 0; next < moves.size(); ++next) {
        after.back() |= uint32_t{may_follow(move, moves[next])} << next;
      }
    }
    after.push_back((1U << moves.size()) - 1);
  }
};

const Phase2Turns& phase2_turns() {
  static const Phase2Turns turns;
  return turns;
}

}  // namespace

double Family::lead() const {
  constexpr double kOwnShare = 0.6;  // of a member's finishes: the others' overlap with the rest
  double worth = 0;
  for (const Member& member : members)
    worth += kOwnShare / compounded(kPhase2Growth, member.length - shortest());
  // Straight lines between the powers, since log() need not round alike everywhere.
  int whole_moves = 0;
  for (; worth >= kPhase2Growth; worth /= kPhase2Growth) ++whole_moves;
  return whole_moves + (worth - 1) / (kPhase2Growth - 1);
}

std::vector<Family> families_in(const Pool& pool, const Deadline& deadline) {
  const Symmetry next_axis = Symmetry::cycle_axes();
  std::vector<Family> families;
  std::array<std::unordered_map<uint64_t, size_t>, kAxes> by_position;
  for (size_t place = 0; place < pool.size(); ++place) {
    if (place % 1024 == 0 && deadline.has_passed()) return {};
    const Partial partial = pool[place];
    const Cube cube = pool.cube_after(partial);
    Symmetry frame;
    for (int axis = 0; axis < kAxes; ++axis, frame = frame.then(next_axis)) {
      const Cube3 inverse = pool.puzzle().as_3x3(frame(cube)).inverse();
      const auto position = std::bit_cast<uint64_t>(Phase1Graph::keys_of(inverse));
      auto known = by_position[axis].find(position);
      if (known == by_position[axis].end()) {
        if (partial.length > pool.shortest() + kMostExtraMoves) continue;
        known = by_position[axis].emplace(position, families.size()).first;
        families.push_back({frame, inverse, {}});
      }
      Family& family = families[known->second];
      if (family.members.empty() || partial.length <= family.shortest() + kMostExtraMoves) {
        family.members.push_back({Order::of(inverse), place, partial.length});
      }
    }
  }
  std::erase_if(families, [](const Family& family) { return family.lead() <= 0; });
  return families;
}

size_t FamilyFilter::fill(const Family& family, int most_moves) {
  double keys = 1;
  for (const Family::Member& member : family.members) {
    if (member.length <= most_moves)
      keys += 1.7 * compounded(kPhase2Growth, most_moves - member.length);
  }
  // A false alarm means looking at every member, so a word holds two keys at most.
  const int size_bits = std::bit_width(static_cast<size_t>(keys / 2) + 1);
  word_shift_ = 64 - size_bits;
  words_.assign(size_t{1} << size_bits, 0);
  for (const Family::Member& member : family.members) {
    if (member.length > most_moves) break;
    mark({inverted(member.order.pieces)}, phase2_turns().orders.size(), most_moves - member.length);
  }
  return static_cast<size_t>(keys);
}

void FamilyFilter::mark(const Order& order, size_t last_turn, int left) {
  const auto [word, bits] = mark_of(order.key());
  words_[word] |= bits;
  if (left == 0) return;
  const Phase2Turns& turns = phase2_turns();
  for (uint32_t rest = turns.after[last_turn]; rest != 0; rest &= rest - 1) {
    const size_t turn = std::countr_zero(rest);
    mark(order.then(turns.orders[turn]), turn, left - 1);
  }
}

}  // namespace shortcube
