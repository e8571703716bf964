// The symmetries that a stage cannot tell apart, coded so that they multiply like bits.
//
// A code's bits choose among five operations, which apply in the order 4, 3, 2, 1, 0:
//
//   bit 0  a half turn about the main axis    bit 3  a mirror that swaps the two other axes
//   bit 1  a mirror across another axis       bit 4  swap the names of each edge's two halves
//   bit 2  a mirror across the main axis
//
// All commute except the mirrors of bits 1 and 3, which leave a half turn behind when they pass
// each other. So the product of two codes is their exclusive or, with one carry into bit 0, and
// a table look-up needs no table of symmetries.
#pragma once

#include <algorithm>
#include <cstdint>

#include "cube/symmetry.hpp"

namespace shortcube {

struct SymmetryGroup {
  Axis axis = kUD;
  int bits = 4;  // 3, 4 or 5: how many of the operations belong to the group

  uint32_t size() const { return 1U << bits; }
  uint32_t spatial_size() const { return std::min(size(), 16U); }
  uint32_t mask() const { return size() - 1; }

  Symmetry spatial_part(uint32_t code) const {
    const Symmetry quarter = Symmetry::quarter_turn(axis);
    const Symmetry side_mirror = Symmetry::mirror(static_cast<Axis>((axis + 1) % kAxes));
    Symmetry result;
    if ((code & 8) != 0) result = quarter.then(side_mirror);
    if ((code & 4) != 0) result = result.then(Symmetry::mirror(axis));
    if ((code & 2) != 0) result = result.then(side_mirror);
    if ((code & 1) != 0) result = result.then(quarter).then(quarter);
    return result;
  }

  Cube7 image(uint32_t code, const Cube7& cube) const {
    Cube7 result = spatial_part(code)(cube);
    for (int slot = 0; slot < kSlots && (code & 16) != 0; ++slot) {
      for (const Kind kind : {kWings, kInnerWings, kHalves}) result[kind][slot] ^= 1;
    }
    return result;
  }
};

// A coordinate's number ends in a code (see numbering.hpp). These apply a symmetry to the value
// that it stands for, or undo one, for one number or for lanes of them.
template <class Number, class Code>
Number with_symmetry(Number number, Code code) {
  return number ^ code ^ (code >> 3 & number >> 1 & 1);
}

template <class Number, class Code>
Number without_symmetry(Number number, Code code) {
  const Number plain = number ^ code;
  return plain ^ (code >> 3 & plain >> 1 & 1);
}

}  // namespace shortcube
