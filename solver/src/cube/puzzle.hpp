// A size of cube. All else asks a puzzle what it has, and never which size it is.
//
// Every puzzle is a part of the 7x7, and lies on its points. It has the outermost layers, the
// middle one if its size is odd, and the pieces that lie in those. So all share Cube7 and Move, and
// each ignores the pieces that it lacks. One without fixed centres still turns about the 7x7's
// core, but is the same however it is held.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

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
  static std::string sizes_in_words();  // "2, 3, 4, 5, 6 or 7"

  std::string name() const { return std::to_string(size) + 'x' + std::to_string(size); }
  size_t sticker_count() const { return static_cast<size_t>(kFaces) * size * size; }
  bool has(Kind kind) const { return std::ranges::count(kinds, kind) > 0; }
  bool has_fixed_centres() const { return size % 2 == 1; }
  // If not, a Cube holds all of its pieces.
  bool is_large() const { return has_layer(kThirdLayer); }
  // Calls the function with the cube as the smaller of the two types that holds it.
  template <class Function>
  auto with_own_pieces(const Cube7& cube, Function function) const {
    return is_large() ? function(cube) : function(cube.outer());
  }

  // The layer of this puzzle that the 7x7's layer turns with: itself, or the middle one.
  int layer_with(int layer) const { return std::abs(layer) > kOuterLayer - size / 2 ? layer : 0; }
  bool has_layer(int layer) const {
    return layer == 0 ? has_fixed_centres() : layer_with(layer) != 0;
  }
  // All but the middle layer.
  Block core_block() const { return is_large() ? kBothDeep : kBothWide; }
  int twist_count() const { return is_large() ? kTwists : kTwistsOfFive; }
  // The same for all runs that do the same to this puzzle.
  Twist effect_of(Twist twist) const;
  // For each effect of a run on the axis, one shortest word. Those of other twists are empty.
  const std::vector<Moves>& words_by_effect(MoveSet metric, Axis axis) const;

  // The same effect in the fewest moves of the metric that this puzzle has, run by run. With no
  // fixed centres it may end up held otherwise, and `held` takes the moves that follow to suit.
  Moves shortened(const Moves& turns, MoveSet metric, Symmetry& held) const;
  Moves shortened(const Moves& turns, MoveSet metric) const;

  // Moves to each way to hold it that is not told from the others: one with fixed centres, else 24.
  std::span<const Moves> rotations() const;
  // These look at its own pieces alone, and take a Cube or a Cube7.
  uint64_t hash(const Cube& cube) const;
  uint64_t hash(const Cube7& cube) const;
  // Empty unless the cubes differ only in how they are held.
  template <class Pieces>
  std::optional<Moves> rotation_between(const Pieces& from,
                                        const std::type_identity_t<Pieces>& to) const {
    for (const Moves& rotation : rotations()) {
      const Pieces held = moved(from, rotation);
      const auto is_alike = [&](Kind kind) { return held[kind] == to[kind]; };
      if (std::ranges::all_of(kinds, is_alike)) return rotation;
    }
    return std::nullopt;
  }
  template <class Pieces>
  bool are_alike(const Pieces& one, const std::type_identity_t<Pieces>& other) const {
    return rotation_between(one, other).has_value();
  }

  // The cube as a stage reads it. With no fixed centres, colours are named after the faces that
  // the innermost centres are on, once those are on axes; and the pieces of the middle layers are
  // the ones beside them.
  Cube as_read(const Cube& cube) const;
  Cube7 as_read(const Cube7& cube) const;
  // What is left to solve once it is reduced. A large cube must have been read already.
  Cube3 as_3x3(const Cube& reduced) const { return Cube3::of(as_read(reduced)); }
};

const Puzzle& two_by_two();
const Puzzle& three_by_three();
const Puzzle& four_by_four();
const Puzzle& five_by_five();

}  // namespace shortcube
