// The cube as its owner sees it. This model knows nothing of pieces, so it can judge the search.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cube/puzzle.hpp"

namespace shortcube {

constexpr std::string_view kFaceLetters = "URFDLB";

// A letter for each sticker: faces in the order U R F D L B, each row by row.
using Stickers = std::string;

// There must be as many stickers as some puzzle has.
inline const Puzzle& puzzle_of(const Stickers& stickers) {
  return *Puzzle::with_stickers(stickers.size());
}
inline int size_of(const Stickers& stickers) { return puzzle_of(stickers).size; }
Stickers solved_stickers(int size);
bool is_solved(const Stickers& stickers);

// A smaller cube lies on the 7x7's points: see Puzzle.
Point point_of(int sticker, int size);
int sticker_at(const Point& point, int size);

// As in "F row 1 column 5".
std::string sticker_name(int sticker, int size);
// The first few, and how many more there are.
std::string sticker_names(const std::vector<int>& stickers, int size);

// Layers `first` to `last`, counted from 1 at `face`, turn clockwise as seen from that face.
struct Turn {
  Face face;
  int first;
  int last;
  int quarters;
};

// How far the turn takes a point, clockwise as seen from the positive end of its axis.
int quarters_at(const Point& point, const Turn& turn, int size);

Stickers after(Stickers stickers, const std::vector<Turn>& turns);

}  // namespace shortcube
