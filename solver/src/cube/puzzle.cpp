#include "cube/puzzle.hpp"

namespace shortcube {

std::span<const Puzzle> Puzzle::all() {
  static const std::array puzzles{
      Puzzle{2, {kCorners}, kOuterTurns},
      Puzzle{3, {kCorners, kHalves}, kOuterTurns},
      Puzzle{5, {kCorners, kHalves, kWings, kXCentres, kTCentres}, kAllMoves},
  };
  return puzzles;
}

const Puzzle& two_by_two() { return *Puzzle::of_size(2); }
const Puzzle& three_by_three() { return *Puzzle::of_size(3); }
const Puzzle& five_by_five() { return *Puzzle::of_size(5); }

const Puzzle* Puzzle::of_size(int size) {
  const auto found = std::ranges::find(all(), size, &Puzzle::size);
  return found == all().end() ? nullptr : &*found;
}

const Puzzle* Puzzle::with_stickers(size_t count) {
  const auto found = std::ranges::find(all(), count, &Puzzle::sticker_count);
  return found == all().end() ? nullptr : &*found;
}

std::string Puzzle::sizes_in_words() {
  std::string words;
  for (const Puzzle& puzzle : all()) {
    if (!words.empty()) words += &puzzle == &all().back() ? " or " : ", ";
    words += std::to_string(puzzle.size);
  }
  return words;
}

Twist Puzzle::effect_of(Twist twist) const {
  if (!has_fixed_centres()) {  // hold it so that the far layer has not turned
    const int quarters = (4 - quarters_of_layer(twist, -2)) % 4;
    twist = add_twists(twist, Move::of(kUD, kBothWide, 1).twist() * quarters);
  }
  constexpr Twist kOuterLayers = 0xC3;
  return has(kWings) ? twist : twist & kOuterLayers;
}

std::array<Moves, kTwists> Puzzle::words_by_effect(MoveSet metric, Axis axis) const {
  const std::array<Moves, kTwists> by_twist = shortest_words(metric, axis);
  std::array<Moves, kTwists> words;
  for (int twist = 0; twist < kTwists; ++twist) {
    const Twist effect = effect_of(twist);
    const Moves& word = by_twist[twist];
    if (effect == 0 || word.empty()) continue;
    if (words[effect].empty() || word.size() < words[effect].size()) words[effect] = word;
  }
  return words;
}

uint64_t Puzzle::hash(const Cube& cube) const {
  if (kinds.size() == kKinds) return hash_of(cube);
  Cube own{};
  for (const Kind kind : kinds) own[kind] = cube[kind];
  return hash_of(own);
}

bool Puzzle::are_alike(const Cube& one, const Cube& other) const {
  return std::ranges::all_of(kinds, [&](Kind kind) { return one[kind] == other[kind]; });
}

}  // namespace shortcube
