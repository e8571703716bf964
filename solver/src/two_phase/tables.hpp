// The coordinates and distance tables of Herbert Kociemba's two-phase method.
//
// Phase 1 orients corners and edges and brings the E slice's edges into it. Phase 2 solves the
// rest with U, D and half turns.
#pragma once

#include "two_phase/descents.hpp"
#include "two_phase/finish_filter.hpp"

namespace shortcube {

struct Phase1 {
  explicit Phase1(TableStore& store)
      : graph(store), descents(graph, store), tails(graph, store), filter(store) {}

  Phase1Graph graph;
  Descents descents;
  Tails tails;
  FinishFilter filter;
};

class Phase2 {
 public:
  explicit Phase2(TableStore& store);

  // Another way through phase 1 is cheaper than more, and damaged tables might never end.
  static constexpr uint64_t kMostNodes = 8'000'000;

  // Appends a shortest solution, if there is one of at most `limit` moves. Counts its nodes, and
  // gives up once they are more than kMostNodes.
  bool solve(const Cube3& cube, int limit, Moves& moves, uint64_t& nodes) const;

 private:
  struct Position {
    uint32_t corners;
    uint32_t edges;
    uint32_t slice;
  };

  bool search(Position position, int left, Moves& moves, size_t first, uint64_t& nodes) const;

  Space space_;
  Moves moves_;
  Numbering corners_;
  Numbering edges_;
  Numbering slice_;
  DistanceTable corner_distances_;
  DistanceTable edge_distances_;
};

}  // namespace shortcube
