// The 48 rotations and mirror images of the cube.
#pragma once

#include <array>
#include <cstdint>

#include "cube/cube7.hpp"

namespace shortcube {

constexpr int kSymmetries = 48;

// A symmetry carries points, faces, moves and whole cubes to their images, such that
// s(moved(cube, move)) == moved(s(cube), s(move)), and the solved cube stays solved.
struct Symmetry {
  uint8_t index = 0;  // 0..47; 0 changes nothing

  static constexpr Symmetry at(int index) { return {static_cast<uint8_t>(index)}; }
  static Symmetry quarter_turn(Axis axis);  // y, x or z
  static Symmetry mirror(Axis axis);        // swaps the two faces of the axis
  static Symmetry cycle_axes();             // U to R to F to U

  Point operator()(const Point& point) const;
  Face operator()(Face face) const;
  Move operator()(Move move) const;
  Cube operator()(const Cube& cube) const;
  Cube7 operator()(const Cube7& cube) const;

  // Only the second half of taking a cube to its image: the pieces stay, and take new names.
  Cube recoloured(const Cube& cube) const;
  Cube7 recoloured(const Cube7& cube) const;

  Symmetry then(Symmetry second) const;
  Symmetry inverse() const;
  bool is_mirror_image() const;
  constexpr bool operator==(const Symmetry&) const = default;
};

}  // namespace shortcube
