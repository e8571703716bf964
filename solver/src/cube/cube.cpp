#include "cube/cube.hpp"

#include <bit>

#include "platform/random.hpp"

namespace shortcube {
namespace {

Slots traced_sources(Move move, Kind kind) {
  Slots sources = Slots::identity();
  for (uint8_t slot = 0; slot < kSlots; ++slot) {
    Point point = slot_points(kind)[slot];
    const int quarters = quarters_of_layer(move.twist(), layer_of(kind, slot, move.axis()));
    for (int turn = 0; turn < quarters; ++turn) point = turned(point, move.axis());
    sources[slot_at(kind, point)] = slot;
  }
  return sources;
}

}  // namespace

Cube Cube::solved() {
  Cube cube{};
  cube.fill(Slots::identity());
  for (int slot = 0; slot < kSlots; ++slot)
    cube[kXCentres][slot] = cube[kTCentres][slot] = slot / 4;
  return cube;
}

MoveShuffles move_shuffles_from(Kind first) {
  MoveShuffles all{};
  for (const Move move : moves_in(kAllMoves)) {
    for (int kind = 0; kind < kKindsOfFive; ++kind) {
      all[move.index][kind] = traced_sources(move, static_cast<Kind>(first + kind));
    }
  }
  return all;
}

const MoveShuffles& move_shuffles() {
  static const MoveShuffles shuffles = move_shuffles_from(kWings);
  return shuffles;
}

// Joins the moves first, from the last to the first: picking from a table is quicker than picking
// from the last result.
Cube moved(const Cube& start, std::span<const Move> moves, const MoveShuffles& shuffles) {
  Shuffle sources;
  sources.fill(Slots::identity());
  for (size_t left = moves.size(); left > 0; --left) {
#pragma GCC unroll 5
    for (int kind = 0; kind < kKindsOfFive; ++kind) {
      sources[kind] = picked(shuffles[moves[left - 1].index][kind], sources[kind]);
    }
  }
  return shuffled(start, sources);
}

Shuffle effect_of(std::span<const Move> moves) {
  Cube labelled{};
  labelled.fill(Slots::identity());
  return moved(labelled, moves);
}

uint64_t hash_of(const Cube& cube) {
  uint64_t hash = 0;
  for (const Slots& slots : cube) {
    const auto words = std::bit_cast<std::array<uint64_t, 4>>(slots);
    hash = mixed(hash + words[0]) + mixed(words[1]) * 3 + mixed(words[2]) * 5;
  }
  return mixed(hash);
}

}  // namespace shortcube
