#include "cube/puzzle.hpp"

#include <utility>

namespace shortcube {
namespace {

Symmetry turned_by(Axis axis, int quarters) {
  Symmetry rotation;
  for (; quarters > 0; --quarters) rotation = rotation.then(Symmetry::quarter_turn(axis));
  return rotation;
}

std::vector<Moves> all_rotations() {
  std::vector<Moves> words(1);
  std::vector<Cube> reached{Cube::solved()};
  for (size_t next = 0; next < words.size(); ++next) {
    for (const Move turn : moves_in(kCoreTurns)) {
      const Cube cube = moved(reached[next], turn);
      if (std::ranges::find(reached, cube) != reached.end()) continue;
      reached.push_back(cube);
      words.push_back(words[next]);
      words.back().push_back(turn);
    }
  }
  return words;
}

// By two faces, the rotation that takes them to U and R. If they share an axis, none.
using RotationsByFaces = std::array<std::array<Symmetry, kFaces>, kFaces>;

RotationsByFaces rotations_to_up_and_right() {
  RotationsByFaces rotations{};
  for (int index = 0; index < kSymmetries; ++index) {
    const Symmetry back = Symmetry::at(index);
    if (!back.is_mirror_image()) rotations[back(kU)][back(kR)] = back.inverse();
  }
  return rotations;
}

Puzzle puzzle_with_layers(int size) {
  const bool has_middle_layer = size % 2 == 1;
  Puzzle puzzle{size, {kCorners}, kOuterTurns};
  if (has_middle_layer) puzzle.kinds.push_back(kHalves);
  if (size <= 3) return puzzle;
  puzzle.kinds.insert(puzzle.kinds.end(), {kWings, kXCentres});
  if (has_middle_layer) puzzle.kinds.push_back(kTCentres);
  puzzle.moves = has_middle_layer ? kAllMoves : kAllMoves & ~kCoreTurns;
  return puzzle;
}

std::vector<Puzzle> parts_of_the_whole() {
  std::vector<Puzzle> puzzles;
  for (int size = 2; size <= kLayers; ++size) puzzles.push_back(puzzle_with_layers(size));
  return puzzles;
}

}  // namespace

std::span<const Puzzle> Puzzle::all() {
  static const std::vector<Puzzle> puzzles = parts_of_the_whole();
  return puzzles;
}

const Puzzle& two_by_two() { return *Puzzle::of_size(2); }
const Puzzle& three_by_three() { return *Puzzle::of_size(3); }
const Puzzle& four_by_four() { return *Puzzle::of_size(4); }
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
  // R L' does what 2R' 2L does to a 4x4, and is easier to follow.
  const auto cost = [](const Moves& word) {
    return std::pair(word.size(), -std::ranges::count_if(word, &Move::is_outer));
  };
  std::array<Moves, kTwists> words;
  for (int twist = 0; twist < kTwists; ++twist) {
    const Twist effect = effect_of(twist);
    const Moves& word = by_twist[twist];
    if (effect == 0 || word.empty()) continue;
    if (words[effect].empty() || cost(word) < cost(words[effect])) words[effect] = word;
  }
  return words;
}

Moves Puzzle::shortened(const Moves& turns, MoveSet metric) const {
  Symmetry held;
  return shortened(turns, metric, held);
}

Moves Puzzle::shortened(const Moves& turns, MoveSet metric, Symmetry& held) const {
  if (has_fixed_centres()) return shortcube::shortened(turns, metric & moves);
  // First as the runs' effects, which never turn the far layers.
  std::vector<std::pair<Axis, Twist>> runs;
  for (const Move turn : turns) {
    const Move move = held(turn);
    if (runs.empty() || runs.back().first != move.axis()) runs.emplace_back(move.axis(), 0);
    runs.back().second = add_twists(runs.back().second, effect_of(move.twist()));
    if (runs.back().second == 0) runs.pop_back();
    held = held.then(turned_by(move.axis(), 4 - quarters_of_layer(move.twist(), -2)));
  }
  const std::array words{words_by_effect(metric & moves, kUD), words_by_effect(metric & moves, kRL),
                         words_by_effect(metric & moves, kFB)};
  Moves result;
  Symmetry by_words;
  for (const auto& [axis, effect] : runs) {
    int far_quarters = 0;
    for (const Move move : words[axis][effect]) {
      result.push_back(by_words(move));
      far_quarters += quarters_of_layer(move.twist(), -2);
    }
    by_words = turned_by(axis, far_quarters).then(by_words);
  }
  held = held.then(by_words);
  return result;
}

std::span<const Moves> Puzzle::rotations() const {
  static const std::vector<Moves> all = all_rotations();
  return std::span(all).first(has_fixed_centres() ? 1 : all.size());
}

uint64_t Puzzle::hash(const Cube& cube) const {
  if (kinds.size() == kKinds) return hash_of(cube);
  Cube own{};
  for (const Kind kind : kinds) own[kind] = cube[kind];
  return hash_of(own);
}

std::optional<Moves> Puzzle::rotation_between(const Cube& from, const Cube& to) const {
  for (const Moves& rotation : rotations()) {
    const Cube held = moved(from, rotation);
    if (std::ranges::all_of(kinds, [&](Kind kind) { return held[kind] == to[kind]; })) {
      return rotation;
    }
  }
  return std::nullopt;
}

Cube Puzzle::as_read(const Cube& cube) const {
  if (has_fixed_centres()) return cube;
  static const RotationsByFaces rotations = rotations_to_up_and_right();
  const Slots& centres = cube[kXCentres];
  Cube read = rotations[centres[size_t{4} * kU]][centres[size_t{4} * kR]].recoloured(cube);
  read[kHalves] = read[kWings];
  return read;
}

}  // namespace shortcube
