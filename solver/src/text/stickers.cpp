#include "text/stickers.hpp"

#include <algorithm>

namespace shortcube {
namespace {

// Which layer a point is in, from 0 to size - 1 on the way towards a face.
int layer_towards(Face face, const Point& point, int size) {
  const auto [axis, sign] = towards(face);
  const int layer = std::clamp(sign * point[axis], -kOuterLayer, kOuterLayer);
  if (layer == 0) return size / 2;
  return layer < 0 ? kOuterLayer + layer : size - 1 - (kOuterLayer - layer);
}

}  // namespace

Stickers solved_stickers(int size) {
  Stickers stickers;
  for (const char letter : kFaceLetters) stickers.append(static_cast<size_t>(size) * size, letter);
  return stickers;
}

bool is_solved(const Stickers& stickers) {
  const size_t area = stickers.size() / kFaces;
  for (size_t sticker = 0; sticker < stickers.size(); ++sticker) {
    if (stickers[sticker] != stickers[sticker - sticker % area]) return false;
  }
  return true;
}

Point point_of(int sticker, int size) {
  const auto face = static_cast<Face>(sticker / (size * size));
  Point point{};
  const auto go = [&point](Face way, int steps) {
    point[axis_of(way)] = towards(way).sign * steps;
  };
  go(face, kSticker);
  const auto layer = [size](int place) {
    if (2 * place + 1 == size) return 0;
    return 2 * place < size ? place - kOuterLayer : kOuterLayer - (size - 1 - place);
  };
  go(kBelow[face], layer(sticker / size % size));
  go(kToTheRight[face], layer(sticker % size));
  return point;
}

int sticker_at(const Point& point, int size) {
  const Face face = face_at(point);
  return (face * size + layer_towards(kBelow[face], point, size)) * size +
         layer_towards(kToTheRight[face], point, size);
}

std::string sticker_name(int sticker, int size) {
  return kFaceLetters[sticker / (size * size)] +
         (" row " + std::to_string(sticker / size % size + 1)) + " column " +
         std::to_string(sticker % size + 1);
}

std::string sticker_names(const std::vector<int>& stickers, int size) {
  constexpr size_t kMostNamed = 8;
  std::string names;
  for (size_t at = 0; at < std::min(stickers.size(), kMostNamed); ++at) {
    names.append(at == 0 ? "" : ", ").append(sticker_name(stickers[at], size));
  }
  if (stickers.size() <= kMostNamed) return names;
  return names + " and " + std::to_string(stickers.size() - kMostNamed) + " more";
}

int quarters_at(const Point& point, const Turn& turn, int size) {
  const int depth = size - layer_towards(turn.face, point, size);
  if (depth < turn.first || depth > turn.last) return 0;
  return turn.face < kAxes ? turn.quarters : 4 - turn.quarters;
}

Stickers after(Stickers stickers, const std::vector<Turn>& turns) {
  const int size = size_of(stickers);
  for (const Turn& turn : turns) {
    const Stickers before = stickers;
    for (int sticker = 0; sticker < std::ssize(stickers); ++sticker) {
      Point point = point_of(sticker, size);
      const int quarters = quarters_at(point, turn, size);
      if (quarters == 0) continue;
      for (int done = 0; done < quarters; ++done) point = turned(point, axis_of(turn.face));
      stickers[sticker_at(point, size)] = before[sticker];
    }
  }
  return stickers;
}

}  // namespace shortcube
