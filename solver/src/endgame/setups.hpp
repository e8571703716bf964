// The outer turns that bring a cube's faulty edges to where a core can mend them.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "cube/puzzle.hpp"
#include "endgame/pieces.hpp"

namespace shortcube {

struct SetUp {
  static constexpr int kLongest = 4;

  Pieces pieces;  // of the cube after it, in the frame, ready for PairCounter
  std::array<Move, kLongest> moves;
  uint8_t length;
  Symmetry frame;
};

// Set-ups that leave the same to reduce, shortest first.
struct Entrance {
  Cube cube;  // after the first
  std::vector<SetUp> set_ups{};

  int shortest() const { return set_ups.front().length; }
};

// Tells apart what is left to reduce. Nothing if the cores in question cannot reduce the cube.
using EntranceKey = std::function<std::optional<uint64_t>(const Cube&)>;

// The nearest first. The cube's centres are solved, though it may be held any way.
std::vector<Entrance> entrances(const Puzzle& puzzle, const Cube& cube,
                                std::span<const Symmetry> frames, int longest_set_up,
                                const EntranceKey& key_of);

}  // namespace shortcube
