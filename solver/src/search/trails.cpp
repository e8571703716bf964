#include "search/trails.hpp"

namespace shortcube {

Trails::Trails(const StageTables& tables, const Pool& pool)
    : pool_(pool),
      frames_(tables.stage.frames),
      moves_(moves_in(tables.stage.space.moves)),
      base_(moves_.size() + 1),
      fullest_(tables.layout.largest_trail() / base_),
      starts_(pool.size() * frames_.size()) {}

Trail Trails::relayed(Trail trail) {
  const size_t origin = starts_ + relays_.size() + new_relays_.size();
  new_relays_.push_back(trail);
  return Trail{origin} * base_;
}

void Trails::end_level() {
  relays_.insert(relays_.end(), new_relays_.begin(), new_relays_.end());
  new_relays_.clear();
}

Trails::Decoded Trails::decode(Trail trail, std::span<Move> room) const {
  size_t first = room.size();
  while (true) {
    const Trail earlier = trail / base_;
    const auto digit = static_cast<size_t>(trail - earlier * base_);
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

}  // namespace shortcube
