// The searches over the whole cube, for a cube that may be near its goal, and the time that
// they get. A fully scrambled cube is dismissed by all within milliseconds.
#pragma once

#include "direct/bond_beam.hpp"
#include "direct/short_search.hpp"
#include "search/best.hpp"
#include "solve/open_tables.hpp"

namespace shortcube {

class Nearby {
 public:
  // The goal's corners and edges are solved. Its centres may lie in any way.
  Nearby(const OpenTables& tables, const Cube7& cube, const Cube7& goal, const Limits& limits);

  // Milliseconds for a scrambled cube, and a tenth of a second for one that is nearly solved.
  void glance(const Limits& budget, Best& best);
  // Each takes as much of its budget as the cube seems to deserve.
  void search_short(const Limits& budget, Best& best);
  void search_by_bonds(const Limits& budget, Best& best);

  void check_changed_tables(const Limits& budget);

  bool has_found_any() const { return length_ != SIZE_MAX; }

 private:
  bool near_is_intact();
  void run_short(const ShortLimits& limits, Best& best);
  void follow_bonds(size_t width, const Deadline& deadline, Best& best);
  void offer(const Moves& moves, Best& best);

  const Puzzle& puzzle_;
  std::optional<Opened<ShortSearch>> near_;  // nothing if its tables are missing or damaged
  Cube7 cube_;
  Cube7 goal_;
  Limits limits_;
  BondBeam beam_;
  double bond_share_;
  size_t length_ = SIZE_MAX;  // of the shortest that these searches have found
  int beams_without_gain_ = 0;
  size_t last_width_ = 0;
  double seconds_per_width_ = 0;
};

}  // namespace shortcube
