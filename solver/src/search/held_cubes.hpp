// Makes the cubes of a pool one after another, as the last stage held them. Neighbours in a pool
// share most of their moves, and those are not made again.
#pragma once

#include <optional>
#include <vector>

#include "search/pool.hpp"

namespace shortcube {

class HeldCubes {
 public:
  // The pool must outlive this.
  explicit HeldCubes(const Pool& pool);

  // It has at least so many moves in common with the last one.
  const Cube7& go_to(const Partial& partial, int shared_moves);
  // That cube as a stage reads it in one of its frames, until the next call.
  const Cube7& read_in(Symmetry frame);

 private:
  int moves_in_common(const Partial& partial);
  template <class Pieces>
  void make_moves(const Partial& partial, int first);

  const Pool& pool_;
  bool is_large_;
  std::optional<Symmetry> frame_;
  Moves moves_;
  std::vector<Cube7> after_;  // so many of those
  Cube7 read_;
};

}  // namespace shortcube
