#include "search/trails.hpp"

#include <bit>

#include "platform/random.hpp"

namespace shortcube {

Trails::Trails(const StageTables& tables, const Pool& pool)
    : pool_(pool),
      frames_(tables.stage.frames),
      moves_(moves_in(tables.stage.space.moves)),
      digit_bits_(static_cast<int>(std::bit_width(moves_.size()))),
      fullest_(tables.layout.largest_trail() >> digit_bits_),
      starts_(pool.size() * frames_.size()) {
  for (const Move move : moves_) {
    const Shuffle& shuffle = move_shuffles()[move.index];
    Slots& effect = effects_.emplace_back(shuffle[kWings]);
    for (size_t corner = 0; corner < kCornerPieces; ++corner) {
      effect[kSlots + corner] = kSlots + shuffle[kCorners][3 * corner] / 3;
    }
  }
}

Trail Trails::relayed(Trail trail) {
  const size_t origin = starts_ + relays_.size() + new_relays_.size();
  new_relays_.push_back(trail);
  return Trail{origin} << digit_bits_;
}

void Trails::end_level() {
  relays_.insert(relays_.end(), new_relays_.begin(), new_relays_.end());
  new_relays_.clear();
}

Trails::Decoded Trails::decode(Trail trail, std::span<Move> room) const {
  size_t first = room.size();
  while (true) {
    const Trail earlier = trail >> digit_bits_;
    const size_t digit = last_digit(trail);
    if (digit == 0 && earlier < starts_) return {room.subspan(first), static_cast<size_t>(earlier)};
    if (digit != 0) room[--first] = moves_[digit - 1];
    trail = digit != 0 ? earlier : relays_[earlier - starts_];
  }
}

Moves Trails::moves_of(Trail trail) const {
  std::array<Move, Partial::kRoom> room;
  const std::span<const Move> moves = decode(trail, room).moves;
  return {moves.begin(), moves.end()};
}

Partial Trails::partial_of(Trail trail) const {
  std::array<Move, Partial::kRoom> room;
  const auto [moves, start] = decode(trail, room);
  Partial partial = pool_[start / frames_.size()];
  partial.add_stage(moves, frames_[start % frames_.size()]);
  return partial;
}

uint64_t Trails::hash_of_effect(Trail trail) const {
  Slots effect = Slots::identity();
  for (; last_digit(trail) != 0; trail >>= digit_bits_) {
    effect = picked(effects_[last_digit(trail) - 1], effect);
  }
  auto hash = static_cast<uint64_t>(trail);
  for (const uint64_t word : std::bit_cast<std::array<uint64_t, 4>>(effect)) {
    hash = mixed(hash) + word;
  }
  return mixed(hash);
}

}  // namespace shortcube
