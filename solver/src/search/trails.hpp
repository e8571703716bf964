// The way to a node, as one number. Its digits are the node's origin, a zero, and then each move's
// branch plus one. An origin is a cube of the pool in one of the stage's frames.
//
// A trail with no room for another move is *relayed*: it is put aside, and becomes the origin of a
// new one. So a stage may take any number of moves.
#pragma once

#include <vector>

#include "search/pool.hpp"
#include "search/stage_tables.hpp"

namespace shortcube {

class Trails {
 public:
  // Both must outlive this.
  Trails(const StageTables& tables, const Pool& pool);

  Move move_of(int branch) const { return moves_[branch]; }

  Trail from_start(size_t place_in_pool, size_t frame) const {
    return Trail{place_in_pool * frames_.size() + frame} << digit_bits_;
  }
  Trail extended(Trail trail, int branch) const { return trail << digit_bits_ | (branch + 1U); }

  bool is_full(Trail trail) const { return trail > fullest_; }
  // The new trail cannot be read before end_level(), so that other threads can read meanwhile.
  Trail relayed(Trail trail);
  void end_level();

  // As the stage saw them. This does not read the pool.
  Moves moves_of(Trail trail) const;
  // The trail spelled out, as the end of the stage.
  Partial partial_of(Trail trail) const;
  // Equal for trails from one origin that leave the wings and the corners in the same places.
  uint64_t hash_of_effect(Trail trail) const;

 private:
  // Writes the moves at the end of `room`.
  struct Decoded {
    std::span<const Move> moves;
    size_t start;
  };
  Decoded decode(Trail trail, std::span<Move> room) const;
  size_t last_digit(Trail trail) const {
    return static_cast<size_t>(trail) & ((size_t{1} << digit_bits_) - 1);
  }

  const Pool& pool_;
  const std::vector<Symmetry>& frames_;
  Moves moves_;
  std::vector<Slots> effects_;  // by branch: the wings' shuffle, and the corners' in its padding
  int digit_bits_;
  Trail fullest_;
  size_t starts_;  // origins from here on are relays
  std::vector<Trail> relays_;
  std::vector<Trail> new_relays_;
};

}  // namespace shortcube
