// Phase 1's positions, the moves between them, and their distances from its goal.
#pragma once

#include <array>
#include <cstdint>

#include "cube/cube3.hpp"
#include "tables/pair_table.hpp"

namespace shortcube {

struct Phase1Graph {
  static constexpr int kMoveCount = 18;
  static constexpr uint32_t kCodes = 16;  // of symmetries
  // Leaving the goal and coming back in fewer moves does nothing that phase 2 cannot.
  static constexpr int kShortestDetour = 5;

  struct Position {
    uint32_t edges;
    uint32_t twists;

    // It is the image, under this symmetry, of a position that has a row of the tables to itself.
    uint32_t code() const { return edges % kCodes; }
    Position representative() const { return {edges - code(), without_symmetry(twists, code())}; }
    Position image(uint32_t under) const {
      return {with_symmetry(edges, under), with_symmetry(twists, under)};
    }
  };

  // Of a representative: rows of the move tables, by branch.
  struct Children {
    const uint32_t* edges;
    const uint32_t* twists;

    Position operator[](int branch) const { return {edges[branch], twists[branch]}; }
  };

  explicit Phase1Graph(TableStore& store);
  static Position keys_of(const Cube3& cube);

  Fingerprint fingerprint() const { return edges.fingerprint().with(twists.fingerprint().bits); }
  uint32_t index_of(Position position) const {
    return distances.index(position.edges, position.twists);
  }
  int distance_of(Position position) const { return distances.entry(index_of(position)); }
  Position child(Position position, int branch) const {
    return {edges.child(position.edges, branch), twists.child(position.twists, branch)};
  }
  Children children_of(Position representative) const {
    return {edges.row_of(representative.edges), twists.row_of(representative.twists)};
  }

  // Each representative that is no farther from the goal, in the order of their indexes.
  template <class OnPosition>
  void for_each_within(int distance, OnPosition on_position) const {
    for (uint32_t row = 0, index = 0; row < edges.size(); row += kCodes) {
      for (uint32_t column = 0; column < twists.size(); ++column, ++index) {
        if (distances.entry(index) <= distance) on_position(Position{row, column}, index);
      }
    }
  }

  // A bit for each branch that leads a representative to a position within that distance.
  uint32_t branches_within(int distance, Position representative) const;

  Space space;
  Numbering edges;
  Numbering twists;
  DistanceTable distances;  // exact
};

}  // namespace shortcube
