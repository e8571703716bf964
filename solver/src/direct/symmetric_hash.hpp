// A hash that a position shares with its 48 symmetric images, for all its children at once.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cube/cube.hpp"
#include "tables/store.hpp"

namespace shortcube {

// The hash of a cube after each move and, last, of the cube as it is.
using ChildHashes = std::array<uint64_t, kMoves + 1>;

class SymmetricHash {
 public:
  // Pieces of other kinds are ignored.
  SymmetricHash(TableStore& store, const std::vector<Kind>& kinds);

  ChildHashes around(const Cube& cube) const;

  // Changes whenever the hashes do.
  Fingerprint fingerprint() const;

 private:
  static constexpr int kLayers = 5;

  // A sum of terms, after their layer has turned by 0, 1, 2 and 3 quarters.
  struct alignas(32) Turned : std::array<uint64_t, 4> {};

  static std::vector<Turned> make_terms();

  std::span<const Turned> terms_;  // by axis, byte of the cube, and that byte's value
  std::array<std::array<std::vector<uint8_t>, kLayers>, kAxes> bytes_in_layer_;
};

}  // namespace shortcube
