#include "cube/puzzle.hpp"

#include <map>
#include <mutex>
#include <tuple>
#include <utility>

#include "platform/random.hpp"

namespace shortcube {
namespace {

Symmetry turned_by(Axis axis, int quarters) {
  Symmetry rotation;
  for (; quarters > 0; --quarters) rotation = rotation.then(Symmetry::quarter_turn(axis));
  return rotation;
}

std::vector<Moves> all_rotations(Block whole) {
  std::vector<Moves> words(1);
  std::vector<Cube> reached{Cube::solved()};
  for (size_t next = 0; next < words.size(); ++next) {
    for (const Move turn : moves_in(turns_of(whole))) {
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

Symmetry naming_colours_after(const Slots& centres) {
  static const RotationsByFaces rotations = rotations_to_up_and_right();
  return rotations[centres[size_t{4} * kU]][centres[size_t{4} * kR]];
}

Puzzle puzzle_with_layers(int size) {
  Puzzle puzzle{size, {}, kOuterTurns};
  for (const Kind kind : {kCorners, kHalves, kWings, kInnerWings, kXCentres, kTCentres,
                          kInnerXCentres, kInnerTCentres, kLeftObliques, kRightObliques}) {
    const auto lies_in_it = [&](Axis axis) { return puzzle.has_layer(layer_of(kind, 0, axis)); };
    if (lies_in_it(kUD) && lies_in_it(kRL) && lies_in_it(kFB)) puzzle.kinds.push_back(kind);
  }
  if (!puzzle.has_layer(kSecondLayer)) return puzzle;
  puzzle.moves = kMovesOfFive & ~kCoreTurns;
  if (puzzle.is_large()) puzzle.moves |= deeper(puzzle.moves);
  if (puzzle.has_fixed_centres()) puzzle.moves |= turns_of(puzzle.core_block());
  return puzzle;
}

std::vector<Puzzle> parts_of_the_whole() {
  std::vector<Puzzle> puzzles;
  for (int size = 2; size <= kLayers; ++size) puzzles.push_back(puzzle_with_layers(size));
  return puzzles;
}

std::vector<Moves> shortest_words(const Puzzle& puzzle, MoveSet metric, Axis axis) {
  const Moves moves =
      moves_in(metric & moves_on(axis) & (puzzle.is_large() ? kAllMoves : kMovesOfFive));
  std::vector<Moves> by_twist(puzzle.twist_count());
  std::vector<Twist> queue{0};
  for (size_t next = 0; next < queue.size(); ++next) {
    const Twist from = queue[next];
    for (const Move move : moves) {
      const Twist to = add_twists(from, move.twist());
      if (to == 0 || !by_twist[to].empty()) continue;
      by_twist[to] = joined({by_twist[from], {move}});
      queue.push_back(to);
    }
  }

  // R L' does what 2R' 2L does to a 4x4, and is easier to follow.
  const auto cost = [](const Moves& word) {
    return std::pair(word.size(), -std::ranges::count_if(word, &Move::is_outer));
  };
  std::vector<Moves> words(by_twist.size());
  for (size_t twist = 0; twist < words.size(); ++twist) {
    const Twist effect = puzzle.effect_of(twist);
    const Moves& word = by_twist[twist];
    if (effect == 0 || word.empty()) continue;
    if (words[effect].empty() || cost(word) < cost(words[effect])) words[effect] = word;
  }
  return words;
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
    const int quarters = (4 - quarters_of_layer(twist, -kOuterLayer)) % 4;
    twist = add_twists(twist, Move::of(kUD, core_block(), 1).twist() * quarters);
  }
  constexpr Twist kOuterLayers = 0xC3;
  return twist & (has_layer(kSecondLayer) ? twist_count() - 1 : kOuterLayers);
}

const std::vector<Moves>& Puzzle::words_by_effect(MoveSet metric, Axis axis) const {
  static std::mutex mutex;
  static std::map<std::tuple<int, MoveSet, Axis>, std::vector<Moves>> made;
  const std::lock_guard lock(mutex);
  std::vector<Moves>& words = made[{size, metric, axis}];
  if (words.empty()) words = shortest_words(*this, metric, axis);
  return words;
}

Moves Puzzle::shortened(const Moves& turns, MoveSet metric) const {
  Symmetry held;
  return shortened(turns, metric, held);
}

Moves Puzzle::shortened(const Moves& turns, MoveSet metric, Symmetry& held) const {
  // With no fixed centres, the runs' effects never turn the far layers.
  const auto far_quarters = [&](Move move) {
    return has_fixed_centres() ? 0 : quarters_of_layer(move.twist(), -kOuterLayer);
  };
  std::vector<std::pair<Axis, Twist>> runs;
  for (const Move turn : turns) {
    const Move move = held(turn);
    if (runs.empty() || runs.back().first != move.axis()) runs.emplace_back(move.axis(), 0);
    runs.back().second = add_twists(runs.back().second, effect_of(move.twist()));
    if (runs.back().second == 0) runs.pop_back();  // lets its neighbours meet
    held = held.then(turned_by(move.axis(), (4 - far_quarters(move)) % 4));
  }
  const std::array words{&words_by_effect(metric & moves, kUD),
                         &words_by_effect(metric & moves, kRL),
                         &words_by_effect(metric & moves, kFB)};
  Moves result;
  Symmetry by_words;
  for (const auto& [axis, effect] : runs) {
    int quarters = 0;
    for (const Move move : (*words[axis])[effect]) {
      result.push_back(by_words(move));
      quarters += far_quarters(move);
    }
    by_words = turned_by(axis, quarters).then(by_words);
  }
  held = held.then(by_words);
  return result;
}

std::span<const Moves> Puzzle::rotations() const {
  static const std::array all{all_rotations(kBothWide), all_rotations(kBothDeep)};
  const std::vector<Moves>& own = all[is_large() ? 1 : 0];
  return std::span(own).first(has_fixed_centres() ? 1 : own.size());
}

uint64_t Puzzle::hash(const Cube& cube) const {
  if (kinds.size() == kKindsOfFive) return hash_of(cube);
  Cube own{};
  for (const Kind kind : kinds) own[kind] = cube[kind];
  return hash_of(own);
}

uint64_t Puzzle::hash(const Cube7& cube) const {
  if (!is_large()) return hash(cube.outer());
  Cube7 own;
  for (const Kind kind : kinds) own[kind] = cube[kind];
  return mixed(hash_of(own) + 1) + hash_of(own.deep);
}

Cube Puzzle::as_read(const Cube& cube) const {
  if (has_fixed_centres() || is_large()) return cube;
  Cube read = naming_colours_after(cube[kXCentres]).recoloured(cube);
  read[kHalves] = read[kWings];
  return read;
}

Cube7 Puzzle::as_read(const Cube7& cube) const {
  if (has_fixed_centres() || !is_large()) return {as_read(cube.outer()), cube.deep};
  Cube7 read = naming_colours_after(cube[kInnerXCentres]).recoloured(cube);
  read[kHalves] = read[kInnerWings];
  read[kTCentres] = read[kLeftObliques];
  return read;
}

}  // namespace shortcube
