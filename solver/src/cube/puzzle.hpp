// A size of cube. All else asks a puzzle what it has, and never which size it is.
//
// Every puzzle is a part of the 5x5, and lies on its points: a 4x4 is the corners, wings and
// x-centres, a 3x3 the corners and middle edges, and a 2x2 the corners. So all share Cube and Move,
// and each ignores the pieces that it lacks. One without fixed centres still turns about the 5x5's
// core, but is the same however it is held.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cube/cube.hpp"
#include "cube/cube3.hpp"
#include "cube/symmetry.hpp"

namespace shortcube {

struct Puzzle {
  int size;
  std::vector<Kind> kinds;  // in the order in which a cube's faults are looked for
  MoveSet moves;

  static std::span<const Puzzle> all();  // smallest first
  // Both are null if there is none.
  static const Puzzle* of_size(int size);
  static const Puzzle* with_stickers(size_t count);
  static std::string sizes_in_words();  // "2, 3, 4 or 5"

  std::string name() const { return std::to_string(size) + 'x' + std::to_string(size); }
  size_t sticker_count() const { return static_cast<size_t>(kFaces) * size * size; }
  bool has(Kind kind) const { return std::ranges::count(kinds, kind) > 0; }
  bool has_fixed_centres() const { return size % 2 == 1; }

  // The layer of this puzzle, -2..2, that the 5x5's layer turns with.
  int layer_with(int layer) const { return has(kWings) ? layer : layer / 2 * 2; }
  // The same for all runs that do the same to this puzzle.
  Twist effect_of(Twist twist) const;
  // For each effect of a run on the axis, one shortest word. Those of other twists are empty.
  std::array<Moves, kTwists> words_by_effect(MoveSet metric, Axis axis) const;

  // The same effect in the fewest moves of the metric that this puzzle has, run by run. With no
  // fixed centres it may end up held otherwise, and `held` takes the moves that follow to suit.
  Moves shortened(const Moves& turns, MoveSet metric, Symmetry& held) const;
  Moves shortened(const Moves& turns, MoveSet metric) const;

  // Moves to each way to hold it that is not told from the others: one with fixed centres, else 24.
  std::span<const Moves> rotations() const;
  // Both look at its own pieces alone. The second is empty unless the cubes differ only in that
  // way.
  uint64_t hash(const Cube& cube) const;
  std::optional<Moves> rotation_between(const Cube& from, const Cube& to) const;
  bool are_alike(const Cube& one, const Cube& other) const {
    return rotation_between(one, other).has_value();
  }

  // The cube as a stage reads it. With no fixed centres, colours are named after the faces that
  // they are on, once the centres are on axes; and each middle edge is the wings' beside it.
  Cube as_read(const Cube& cube) const;
  // What is left to solve once it is reduced.
  Cube3 as_3x3(const Cube& reduced) const { return Cube3::of(as_read(reduced)); }
};

const Puzzle& two_by_two();
const Puzzle& three_by_three();
const Puzzle& four_by_four();
const Puzzle& five_by_five();

}  // namespace shortcube
