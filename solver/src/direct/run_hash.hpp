// A hash of a cube and an axis that no run of moves on that axis changes, and no symmetry either.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cube/cube.hpp"
#include "tables/store.hpp"

namespace shortcube {

class RunHash {
 public:
  // A number for each of four views, after a layer has turned by 0, 1, 2 and 3 quarters.
  using Views = std::array<uint16_t, 4>;
  struct alignas(32) Terms : std::array<Views, 4> {};

  // The sums of each layer of one axis, from which its hashes are made.
  struct Layers : std::array<Terms, 5> {
    uint64_t hash_hiding_runs() const;
    // Another hash, which hides only symmetries, of the cube after a run.
    uint64_t hash_after(Twist run) const;
  };

  // Pieces of other kinds are ignored.
  RunHash(TableStore& store, const std::vector<Kind>& kinds);

  Layers layers(const Cube& cube, Axis axis) const;
  uint64_t operator()(const Cube& cube, Axis axis) const {
    return layers(cube, axis).hash_hiding_runs();
  }

  // Changes when the hashes do.
  Fingerprint fingerprint() const;

 private:
  std::span<const Terms> terms_;  // by axis, byte of the cube, and that byte's value
  std::array<std::array<std::vector<uint8_t>, Layers().size()>, kAxes> bytes_in_layer_;
};

}  // namespace shortcube
