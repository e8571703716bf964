// A size of cube. All else asks a puzzle what it has, and never which size it is.
//
// Every puzzle is a part of the 5x5, and lies on its points: a 3x3 is the corners and middle edges,
// and a 2x2 the corners. So all share Cube and Move, and each ignores the pieces that it lacks. One
// without fixed centres still turns about the 5x5's core, but is the same however it is held.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "cube/cube.hpp"
#include "cube/cube3.hpp"

namespace shortcube {

struct Puzzle {
  int size;
  std::vector<Kind> kinds;  // in the order in which a cube's faults are looked for
  MoveSet moves;

  static std::span<const Puzzle> all();  // smallest first
  // Both are null if there is none.
  static const Puzzle* of_size(int size);
  static const Puzzle* with_stickers(size_t count);
  static std::string sizes_in_words();  // "2, 3 or 5"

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

  // Of its own pieces alone.
  uint64_t hash(const Cube& cube) const;
  bool are_alike(const Cube& one, const Cube& other) const;

  // What is left to solve once it is reduced.
  Cube3 as_3x3(const Cube& reduced) const {
    return {reduced[has(kHalves) ? kHalves : kWings], reduced[kCorners]};
  }
};

const Puzzle& two_by_two();
const Puzzle& three_by_three();
const Puzzle& five_by_five();

}  // namespace shortcube
