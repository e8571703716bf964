#include "text/pieces.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace shortcube {
namespace {

// The faces of each slot's stickers, in their order.
const std::array<std::string, kSlots>& home_faces(Kind kind) {
  static const auto faces = [] {
    const Stickers solved = solved_stickers(kLayers);
    std::array<std::array<std::string, kSlots>, kKinds> all;
    for (int each = 0; each < kKinds; ++each) {
      for (int slot = 0; slot < kSlots; ++slot) {
        all[each][slot] = colours_in(solved, static_cast<Kind>(each), slot);
      }
    }
    return all;
  }();
  return faces[kind];
}

}  // namespace

std::vector<int> stickers_in(Kind kind, int slot, int size) {
  const Point point = slot_points(kind)[slot];
  if (is_centre(kind)) return {sticker_at(point, size)};

  // The odd axis out is the one that a corner's sticker faces, or that a wing's edge runs along.
  int odd = 0;
  while (std::abs(point[odd]) == kOuterLayer) ++odd;
  std::vector<int> axes{odd, (odd + 1) % kAxes, (odd + 2) % kAxes};
  if (point[0] * point[1] * point[2] < 0) std::swap(axes[1], axes[2]);
  if (kind != kCorners) axes.erase(axes.begin());

  Point piece = point;
  piece[odd] = kind == kHalves ? 0 : std::clamp(point[odd], -kOuterLayer, kOuterLayer);
  std::vector<int> stickers;
  for (const int axis : axes) {
    Point sticker = piece;
    sticker[axis] = piece[axis] > 0 ? kSticker : -kSticker;
    stickers.push_back(sticker_at(sticker, size));
  }
  return stickers;
}

std::string colours_in(const Stickers& stickers, Kind kind, int slot) {
  std::string colours;
  for (const int sticker : stickers_in(kind, slot, size_of(stickers))) colours += stickers[sticker];
  return colours;
}

int home_of(const std::string& colours, Kind kind, const Scheme& scheme) {
  std::string faces;
  for (const char colour : colours) faces += kFaceLetters[scheme.find(colour)];
  const auto& homes = home_faces(kind);
  return static_cast<int>(std::ranges::find(homes, faces) - homes.begin());
}

Scheme scheme_of_centres(const Stickers& stickers) {
  const size_t area = stickers.size() / kFaces;
  Scheme scheme;
  for (size_t centre = area / 2; centre < stickers.size(); centre += area) {
    scheme += stickers[centre];
  }
  return scheme;
}

int existing_corners(const Stickers& stickers, const Scheme& scheme) {
  int count = 0;
  for (int slot = 0; slot < kSlots; slot += 3) {
    count += int{home_of(colours_in(stickers, kCorners, slot), kCorners, scheme) != kSlots};
  }
  return count;
}

Scheme scheme_of_corners(const Stickers& stickers, Scheme letters) {
  std::ranges::sort(letters);
  Scheme best;
  int most = -1;
  do {  // any scheme can be held with its first letter on top
    const int count = existing_corners(stickers, letters);
    if (count > most) best = letters;
    most = std::max(most, count);
  } while (std::next_permutation(letters.begin() + 1, letters.end()));
  return best;
}

Cube7 pieces_of(const Stickers& stickers, const Scheme& scheme) {
  Cube7 cube;
  const Puzzle& puzzle = puzzle_of(stickers);
  for (const Kind kind : puzzle.kinds) {
    for (int slot = 0; slot < kSlots; ++slot) {
      const std::string colours = colours_in(stickers, kind, slot);
      cube[kind][slot] = is_centre(kind) ? scheme.find(colours) : home_of(colours, kind, scheme);
    }
  }
  if (!puzzle.has(kWings)) cube[kWings] = cube[kHalves];
  return cube;
}

}  // namespace shortcube
