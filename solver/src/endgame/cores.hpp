// Lists the *cores* of one length: the ways to reduce a position of a subgroup.
//
// With exact distances, the search wastes no step. In the subgroup around one axis, 2R and Rw do
// the same to the reduction. So it searches with the first alone, and then tries both in each
// place.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "endgame/pieces.hpp"
#include "endgame/subgroups.hpp"

namespace shortcube {

// Gets each core's moves, and what they do.
using OnCore = std::function<void(std::span<const Move>, const Pieces& effect)>;

class CoreSearch {
 public:
  static constexpr int kLongest = 20;

  // Is asked at each node.
  using GoOn = std::function<bool()>;

  CoreSearch(const Puzzle& puzzle, const SubgroupTables& tables, MoveSet metric, GoOn go_on);

  // No core begins or ends with an outer turn: those belong to the set-up and to the 3x3.
  void run(const Cube& cube, int length, OnCore on_core);

 private:
  struct Choice {
    Move move;
    int branch;
    std::optional<Move> wide_form;
  };

  void extend(uint32_t pairing, uint32_t centres, int made);
  bool may_come_at(int place, Move move) const;
  void try_forms(int place, const Pieces& so_far, int inner_left);
  void try_without_wide_forms();

  const SubgroupTables& tables_;
  OnCore on_core_;
  GoOn go_on_;
  std::vector<Choice> choices_;
  std::array<Pieces, kMoves> effects_;
  int most_inner_;  // of the turns that have a wide form
  int length_ = 0;
  std::array<const Choice*, kLongest> chosen_{};
  std::array<Move, kLongest> moves_{};
};

}  // namespace shortcube
