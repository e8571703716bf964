// A stage small enough to make its tables in a moment: orient a 3x3's corners and edges.
#pragma once

#include "search/stage_tables.hpp"
#include "temporary_folder.hpp"

namespace shortcube::toy {

inline uint32_t twists(const Cube& cube, Symmetry /*view*/) {
  return slots_where(cube[kCorners], [](uint8_t sticker) { return sticker % 3 == kUD; });
}

inline uint32_t flips(const Cube& cube, Symmetry /*view*/) {
  return slots_where(cube[kHalves], [](uint8_t half) { return half % 2 == 1; });
}

constexpr Coordinate kTwists{"twists", twists};  // 2,187 values
constexpr Coordinate kFlips{"flips", flips};     // 2,048

inline bool is_at_goal(const Cube& cube) {
  return twists(cube, {}) == twists(Cube::solved(), {}) &&
         flips(cube, {}) == flips(Cube::solved(), {});
}

inline Stage with_plain_weights(Stage stage) {
  stage.weights = stage.plain_weights();
  return stage;
}

inline Stage stage() {
  return with_plain_weights({.goal = {"oriented", "oriented"},
                             .space = {"toy", kOuterTurns, kPhase2Moves, {kUD, 3}},
                             .readings = {{kTwists}, {kFlips}},
                             .sieve = {{0}},
                             .lookups = {{1}},
                             .frames = {Symmetry{}, Symmetry::cycle_axes()}});
}

inline TableStore& store() {
  static const harness::TemporaryFolder folder;
  static TableStore tables(folder.path, TableStore::Mode::kBuild);
  return tables;
}

}  // namespace shortcube::toy
