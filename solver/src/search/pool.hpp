// The cubes that one stage hands to the next, each with the moves spent on it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cube/symmetry.hpp"

namespace shortcube {

// The start of a solution. The moves apply to the cube as it was given.
struct Partial {
  static constexpr int kMostMoves = 72;
  static constexpr int kMostStages = 5;

  std::array<Move, kMostMoves> all_moves{};
  uint8_t length = 0;
  std::array<uint8_t, kMostStages> stage_ends{};
  uint8_t stages = 0;
  Symmetry frame{};  // how the last stage held the cube

  std::span<const Move> moves() const { return std::span(all_moves).first(length); }
};

class Pool {
 public:
  Pool(const Cube& scrambled, size_t capacity);
  // The pool before the first stage: the cube itself.
  static Pool of(const Cube& scrambled);
  static size_t bytes_for(size_t capacity);

  // Partials come in order of length. One that leads to a cube already here is dropped.
  void add(std::span<const Partial> partials);
  bool is_full() const { return partials_.size() >= capacity_; }

  const Cube& scrambled() const { return scrambled_; }
  Cube cube_after(const Partial& partial) const { return moved(scrambled_, partial.moves()); }
  std::span<const Partial> all() const { return partials_; }
  std::span<const Partial> of_length(int length) const;

  // The length of one cube that would be worth as much as the whole pool, if a move saved is
  // worth 13 cubes, as it is in the 3x3 stage: -log13 of the sum of 13^-length.
  double effective_length() const;

 private:
  size_t first_place(uint64_t hash) const { return (hash >> 32) * seen_.size() >> 32; }
  void add_if_new(const Partial& partial, uint64_t hash);

  Cube scrambled_;
  size_t capacity_;
  std::vector<Partial> partials_;
  std::vector<uint32_t> seen_;  // an open-addressed set of the cubes' hashes
};

}  // namespace shortcube
