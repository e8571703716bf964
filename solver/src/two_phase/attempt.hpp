// One part of the two-phase search: some cubes of the pool, at one bound.
//
// Each cube is held three ways, inverted, and given "pre-moves", which end up after phase 2 in the
// answer. All are cheap extra ways to reach a low bound.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "search/pool.hpp"
#include "two_phase/phase1_search.hpp"

namespace shortcube {

struct Part {
  // A cube with many moves left is cut in pieces: for each way to hold it, one for each first
  // pre-move and one for none.
  static constexpr int kHolds = 2 * kAxes;
  static constexpr int kPieces = kHolds * (Phase1Graph::kMoveCount + 1);
  static constexpr int kWhole = -1;

  Stretch cubes;
  int shortest;  // lengths of phase 1, pre-moves included
  int longest;
  int piece = kWhole;
  const Family* family = nullptr;  // in place of the cubes; then each piece is a first move
};

// How the search stands.
struct Standing {
  static constexpr int kNoTotal = 255;

  int best = kNoTotal;
  int best_finish = 0;     // the 3x3's part of it
  int to_beat = kNoTotal;  // the best, or more if runners-up are wanted
  uint64_t nodes = 0;
  uint64_t misses = 0;  // of phase 2, before the first finish
};

struct Finish {
  Partial cube;
  Moves moves;

  int total() const { return cube.length + static_cast<int>(moves.size()); }
};

struct Attempt {
  Standing before;
  uint64_t nodes = 0;
  uint64_t misses = 0;
  bool was_stopped = false;
  bool left_a_try_open = false;      // phase 2 gave up, so nothing is proven
  std::optional<Finish> finished{};  // one that beats the best total
  std::vector<Finish> runners_up{};
};

class Attempter {
 public:
  using GoOn = std::function<bool(const Attempt& so_far)>;

  Attempter(const Phase1& phase1, const Phase2& phase2, const Pool& pool, GoOn go_on);
  Attempter(const Attempter&) = delete;
  Attempter& operator=(const Attempter&) = delete;

  // Ends at the first total that beats the best.
  Attempt attempt(const Part& part, const Standing& standing);

 private:
  // One way to look at a cube of the pool.
  struct Way {
    Cube3 cube;
    Order order;
    size_t place;   // in the pool
    uint8_t spent;  // its moves so far
    Symmetry frame;
    bool inverted;
    // Chosen from the answer's last move backwards.
    std::array<Move, Phase1Search::kLongest> pre_moves{};
    uint8_t pre_move_count = 0;
  };

  void try_family(const Part& part);
  void try_members(const Moves& moves);
  void try_every_way(size_t place, const Part& part);
  void add_pre_moves(const Way& way, int left, std::span<const Move> choices);
  void try_phase1(const Way& way, int shortest, int longest);
  void finish_ways();
  void try_phase2(const Way& way, Moves& moves);
  bool goes_on_after(size_t nodes);
  bool has_ended() const { return attempt_.was_stopped || attempt_.finished.has_value(); }

  Phase1Search phase1_;
  const FinishFilter& finish_filter_;
  const Phase2& phase2_;
  const Pool& pool_;
  GoOn go_on_;
  Moves outer_turns_ = moves_in(kOuterTurns);
  std::array<Cube3, kMoves> turns_{};
  std::array<Order, kMoves> orders_of_turns_{};
  std::vector<Way> ways_;           // those that phase 1 may still be working on
  const Family* family_ = nullptr;  // or the family that it is working on
  FamilyFilter family_filter_;
  Attempt attempt_;
  uint64_t next_check_ = 0;
};

}  // namespace shortcube
