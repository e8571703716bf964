// Small groups of moves in which a nearly finished cube can be reduced. What is left to reduce has
// so few values there that one table holds the exact distance of each.
#pragma once

#include <optional>
#include <vector>

#include "cube/puzzle.hpp"
#include "tables/pair_table.hpp"

namespace shortcube {

struct Subgroup {
  Space space;
  // Of the edges, with a key that no move leads to if the subgroup cannot pair them.
  const Coordinate* pairing;
  const Coordinate* centres;
  std::vector<Symmetry> frames;
  // Moves on one axis are seldom of use together, and leaving that out lets a search go deeper.
  MoveSet lone_moves = 0;
};

struct SubgroupTables {
  struct Position {
    uint32_t pairing;
    uint32_t centres;
  };

  SubgroupTables(Subgroup description, TableStore& store);

  // Nothing if the subgroup cannot reduce the cube.
  std::optional<Position> position_of(const Cube& cube) const;

  Subgroup subgroup;
  Numbering pairing;
  Numbering centres;
  DistanceTable distances;
};

// The puzzle has wings. The store must outlive them.
std::vector<SubgroupTables> subgroup_tables(const Puzzle& puzzle, TableStore& store);

}  // namespace shortcube
