// Reduces a cube whose centres are solved and whose edges nearly are, in a great many ways: each is
// a set-up and a core. The best are the short ones that leave most of the 3x3 solved.
#pragma once

#include <climits>
#include <span>
#include <vector>

#include "endgame/cores.hpp"
#include "endgame/setups.hpp"
#include "search/pool.hpp"
#include "search/solution.hpp"

namespace shortcube {

// Whether this search is for the cube. It is quick to ask, and needs no tables.
bool has_only_edges_to_reduce(const Puzzle& puzzle, const Cube& cube);

class Reductions {
 public:
  struct Effort {
    uint64_t steps;  // of some 4 ns
    size_t bytes;
    Deadline deadline;
  };

  // Lists them for as long as the effort lasts, and keeps the best.
  Reductions(const Puzzle& puzzle, const Cube& cube, std::span<const SubgroupTables> subgroups,
             MoveSet metric, const Effort& effort);

  size_t size() const { return kept_.size(); }
  Pool pool_of_best(size_t count) const;

 private:
  struct Kept {
    std::array<Move, SetUp::kLongest + CoreSearch::kLongest> moves;  // in the frame
    uint8_t length;
    Symmetry frame;
    int16_t score;  // the lowest are best
  };

  struct Seen {
    uint16_t check = 0;
    int16_t score = INT16_MAX;
  };

  bool go_on();
  std::vector<Entrance> entrances_for(std::span<const Symmetry> frames,
                                      const EntranceKey& key_of) const;
  void list_by_slicing();
  void list_in_subgroups(std::span<const SubgroupTables> subgroups);
  void try_set_ups(const Entrance& entrance, std::span<const Move> core, const Pieces& effect,
                   int length);
  bool is_best_so_far(const Pieces& reached, int score);
  void keep(const SetUp& set_up, std::span<const Move> core, int score);
  void keep_the_best();

  const Puzzle& puzzle_;
  Cube cube_;
  MoveSet metric_;
  Effort effort_;
  size_t most_kept_;
  PairCounter pairs_;
  Pieces solved_ = pairs_.of_cube({});

  std::vector<Kept> kept_;
  std::vector<Seen> seen_;  // by hash, and forgetful: most reductions reach a cube that another did
  int score_to_beat_ = INT_MAX;
  uint64_t steps_ = 0;
  uint64_t next_look_at_clock_ = 0;
};

}  // namespace shortcube
