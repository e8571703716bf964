#include "search/held_cubes.hpp"

#include <algorithm>

namespace shortcube {

HeldCubes::HeldCubes(const Pool& pool)
    : pool_(pool), is_large_(pool.puzzle().is_large()), after_(pool.longest() + size_t{1}) {}

const Cube7& HeldCubes::go_to(const Partial& partial, int shared_moves) {
  if (shared_moves == 0) shared_moves = moves_in_common(partial);
  is_large_ ? make_moves<Cube7>(partial, shared_moves) : make_moves<Cube>(partial, shared_moves);
  return after_[partial.length];
}

const Cube7& HeldCubes::read_in(Symmetry frame) {
  const Cube7& cube = after_[moves_.size()];
  const Puzzle& puzzle = pool_.puzzle();
  if (is_large_ || !puzzle.has_fixed_centres()) return read_ = puzzle.as_read(frame(cube));
  if (frame == Symmetry{}) return cube;
  static_cast<Cube&>(read_) = frame(cube.outer());
  return read_;
}

int HeldCubes::moves_in_common(const Partial& partial) {
  if (partial.frame != frame_) {
    frame_ = partial.frame;
    moves_.clear();
    after_.front() = partial.frame(pool_.scrambled());
  }
  const auto common = std::ranges::mismatch(moves_, partial.moves()).in1 - moves_.begin();
  moves_.resize(partial.length);
  return static_cast<int>(common);
}

template <class Pieces>
void HeldCubes::make_moves(const Partial& partial, int first) {
  const auto after = [&](int moves) -> Pieces& { return after_[moves]; };
  for (int made = first; made < partial.length; ++made) {
    moves_[made] = partial.moves()[made];
    after(made + 1) = moved(after(made), partial.frame(moves_[made]));
  }
}

}  // namespace shortcube
