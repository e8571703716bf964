// Spells out the trails that have reached the goal, as the cubes of the next pool.
//
// It follows the links back to find the part of the web that leads to the goal, and then walks
// that part forwards with a whole cube in hand. Trails that begin alike share the work, so a cube
// costs only a few moves. The cube in hand is as the stage holds it.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "search/pool.hpp"
#include "search/runs.hpp"
#include "search/screen.hpp"
#include "search/seen.hpp"
#include "search/stage_tables.hpp"
#include "search/trails.hpp"

namespace shortcube {

class Arrivals {
 public:
  // All must outlive this. The next stage may be null. `go_on` is asked now and then.
  Arrivals(const Stage& stage, const Pool& from, const Trails& trails, const RunRules& rules,
           const StageTables* next, Pool& to, std::function<bool()> go_on);

  void add(const Node& at_goal);
  std::span<const Link> last_links() const { return last_links_; }  // of those added
  // Takes the nodes added, which have this length, and gives the pool their cubes until it is done.
  // Most repeats are left out, and so are the cubes that the next stage does not want.
  void spell_out(int length);

  // How many cubes so many trails would bring, by the last level's rate.
  size_t cubes_of(double trails) const {
    return static_cast<size_t>(std::min(trails * cubes_per_trail_, 1e18));
  }
  size_t most_to_find() const { return most_to_find_; }
  bool is_done() const { return arrived_ >= left_to_find_ || to_.is_full(); }

 private:
  // A link, turned round. A node's steps lie together.
  struct Step {
    uint32_t from;
    uint32_t next = 0;  // the first step of the node that it leads to
    uint8_t branch = 0;
    bool joins = false;  // other steps lead there too
  };
  struct Start {
    Step step;
    int length;
  };

  void plan_level();
  void find_steps();
  void walk_from(const Start& start);
  template <class Pieces>
  void walk(const Step& taken, int length, const Pieces& cube, Run run);
  template <class Pieces>
  void arrive(const Pieces& before, Move move);
  bool goes_on();

  const Pool& from_;
  const Trails& trails_;
  const RunRules& rules_;
  Pool& to_;
  std::function<bool()> go_on_;
  const std::vector<Symmetry>& frames_;
  bool drops_repeats_;
  Moves moves_;                                    // by branch
  std::array<Moves, kSymmetries> moves_by_frame_;  // the same, on the cube as it was given
  std::array<Words, kKinds> factors_{};  // of the hash: zero for a kind that the puzzle lacks
  Seen seen_;  // cubes that have arrived, or passed a node where trails meet

  Screen screen_;
  size_t most_to_find_;
  size_t left_to_find_;  // in this level, of those that the screen lets arrive
  size_t arrived_ = 0;
  double cubes_per_trail_ = 1;

  // Of the level in hand.
  std::vector<Link> last_links_;
  double last_trails_ = 0;
  int length_ = 0;
  std::vector<std::vector<Step>> steps_;  // by the length that they start from
  std::vector<Start> starts_;
  Partial partial_;  // the trail in hand
  int shared_ = 0;   // its moves that are those of the last cube added
  size_t walked_ = 0;
  bool stopped_ = false;
};

}  // namespace shortcube
