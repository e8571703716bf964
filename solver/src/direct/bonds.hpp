// What a light scramble leaves standing.
//
// Pieces are *bonded* if they lie, relative to each other, as they do in the goal. An outer or wide
// turn cuts the cube along one plane, and breaks only the bonds that cross it. So the more bonds a
// cube has, the fewer turns have scrambled it.
//
// A *shape* is a few pieces, such as a corner and the wing beside it. It has up to 48 *places* on
// the cube, its images under the symmetries. A cube's score is a weighted count of the places whose
// pieces are all bonded.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "direct/bond_model.hpp"

namespace shortcube {

class Bonds {
 public:
  static constexpr size_t kBatch = sizeof(Slots);  // cubes that are scored together
  // The core never moves, and neither does the padding of a Cube, so a byte of that stands for it.
  static constexpr uint16_t kCoreByte = kSlots;

  // The goal's corners and edges are solved. Its centres may lie in any way.
  Bonds(const Puzzle& puzzle, const Cube7& goal);

  const BondModel& model() const { return model_; }

  // For each shape, how many of its places are bonded.
  std::vector<int> counts(const Cube7& cube) const;
  int score(const Cube7& cube) const;

 private:
  friend class BondGains;

  // Holds if the piece in `slot` is the one that belongs there, given the piece in `anchor`.
  // Both are bytes of a Cube7.
  struct Bond {
    uint16_t anchor;
    uint16_t slot;
    uint16_t rule;
  };
  using Place = std::vector<Bond>;

  Place place_of(std::vector<Point> pieces, const Cube7& goal);

  BondModel model_;
  std::vector<Slots> rules_;                // each maps an anchor's content to its partner's
  std::vector<std::vector<Place>> places_;  // by shape
};

// How each move changes the score. The cubes of a batch lie side by side, a byte each, so that a
// move is only a choice of rows and one comparison tests a bond on every cube. Only the places that
// a move cuts are looked at.
class BondGains {
 public:
  using Gains = std::array<int16_t, Bonds::kBatch>;  // by cube

  explicit BondGains(const Bonds& bonds);

  // Takes up to kBatch cubes, each a Cube if that holds the puzzle and otherwise a Cube7. The gains
  // are in the order of the model's turns.
  template <class Pieces>
  void operator()(std::span<const Pieces> cubes, std::span<Gains> gains) {
    Slots* rows = rows_.data();
    for (size_t cube = 0; cube < cubes.size(); ++cube) {
      for (size_t kind = 0; kind < sizeof(Pieces) / sizeof(Slots); ++kind) {
        const Slots& slots = cubes[cube][kind];
#pragma GCC unroll 25
        for (int slot = 0; slot <= Bonds::kCoreByte; ++slot) {
          rows[kind * sizeof(Slots) + slot][cube] = slots[slot];
        }
      }
    }
    score_rows(gains);
  }

 private:
  struct Expectation {
    Slots rule;
    uint16_t anchor;
  };
  struct Comparison {
    uint16_t expected;  // both are rows
    uint16_t found;
  };
  // The places of one shape that one plane cuts.
  struct Tally {
    int16_t weight;
    size_t bonds_per_place;
    std::vector<Comparison> comparisons;
  };
  using Tallies = std::vector<Tally>;

  void score_rows(std::span<Gains> gains);
  Gains score_of(const Tallies& tallies) const;

  std::vector<Expectation> expectations_;
  std::vector<std::array<Tallies, 4>> cuts_;  // by plane, then by quarter turns along it
  std::vector<Slots> rows_;                   // each byte of the cubes, then each expectation
};

}  // namespace shortcube
