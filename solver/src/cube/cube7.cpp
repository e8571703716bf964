#include "cube/cube7.hpp"

namespace shortcube {
namespace {

const MoveShuffles& deep_shuffles() {
  static const MoveShuffles shuffles = move_shuffles_from(kInnerWings);
  return shuffles;
}

}  // namespace

const Cube& Cube7::solved_deep_kinds() {
  static const Cube kinds = [] {
    const Cube five = Cube::solved();
    return Cube{{five[kWings], five[kXCentres], five[kTCentres], five[kTCentres], five[kTCentres]}};
  }();
  return kinds;
}

const Slots& sources_of(Kind kind, Move move) {
  return (kind < kKindsOfFive ? move_shuffles() : deep_shuffles())[move.index][kind % kKindsOfFive];
}

Cube7 moved(const Cube7& cube, Move move) {
  return {moved(cube.outer(), move), shuffled(cube.deep, deep_shuffles()[move.index])};
}

Cube7 moved(const Cube7& cube, std::span<const Move> moves) {
  return {moved(cube.outer(), moves), moved(cube.deep, moves, deep_shuffles())};
}

}  // namespace shortcube
