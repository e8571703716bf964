// The 2x2: the eight corners relative to each other, by a table of all 3,674,160 positions.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "cube/cube.hpp"
#include "search/finisher.hpp"

namespace shortcube {

class CornerSolver : public Finisher {
 public:
  // The store must outlive the solver.
  explicit CornerSolver(TableStore& store);

  // The fewest outer turns that solve cube[kCorners], in any orientation.
  // Nothing if a damaged table leads nowhere.
  std::optional<Moves> solve(const Cube& cube) const;

  // Solves the pool's first cube, which is all that a puzzle with no stages has.
  Outcome finish(const Pool& pool, const FinishBudget& budget,
                 const OnFinish& on_finish) const override;

  // How many turns that is. No 5x5 move does more to the corners than one outer turn.
  int distance(const Cube& cube) const { return distances_[index_of(cube[kCorners])]; }

 private:
  // Tells of each way to go on from these moves to solved in `left` more, while that is wanted.
  void try_all(const Cube& cube, int left, Moves& moves, const std::function<bool()>& goes_on,
               const std::function<void()>& on_solved) const;
  size_t index_of(const Slots& corners) const;
  std::vector<uint8_t> make_distances() const;

  // For each sticker, the rotation of the colours that makes it the sticker of a fixed slot.
  std::array<Slots, kSlots> recolourings_{};
  std::span<const uint8_t> distances_;
};

}  // namespace shortcube
