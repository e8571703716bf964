#include "colours/orbits.hpp"

#include <algorithm>
#include <numeric>

namespace shortcube::colours {
namespace {

// The middle of each sticker, in half stickers from the core.
std::vector<Point> sticker_points(int size) {
  std::vector<Point> points(static_cast<size_t>(kFaces) * size * size);
  for (int sticker = 0; sticker < std::ssize(points); ++sticker) {
    const auto face = static_cast<Face>(sticker / (size * size));
    const auto go = [&](Face way, int steps) {
      points[sticker][axis_of(way)] = towards(way).sign * steps;
    };
    go(face, size);
    go(kBelow[face], sticker / size % size * 2 + 1 - size);
    go(kToTheRight[face], sticker % size * 2 + 1 - size);
  }
  return points;
}

std::vector<std::vector<int>> sticker_rotations(int size) {
  const std::vector<Point> points = sticker_points(size);
  std::vector<std::vector<int>> rotations(1, std::vector<int>(points.size()));
  std::iota(rotations[0].begin(), rotations[0].end(), 0);
  std::array<std::vector<int>, kAxes> quarter_turns;
  for (const Axis axis : {kUD, kRL, kFB}) {
    for (const Point& point : points) {
      const auto reached = std::find(points.begin(), points.end(), turned(point, axis));
      quarter_turns[axis].push_back(static_cast<int>(reached - points.begin()));
    }
  }
  for (size_t next = 0; next < rotations.size(); ++next) {
    for (const std::vector<int>& quarter_turn : quarter_turns) {
      std::vector<int> rotation = rotations[next];
      for (int& sticker : rotation) sticker = quarter_turn[sticker];
      if (std::find(rotations.begin(), rotations.end(), rotation) == rotations.end()) {
        rotations.push_back(rotation);
      }
    }
  }
  return rotations;
}

Orbit orbit_of(const Layout& layout, const Orbit::Way& piece, int stickers, int twists) {
  Orbit orbit{stickers, twists, {}};
  for (const std::vector<int>& rotation : layout.rotations) {
    Orbit::Way way{};
    for (int at = 0; at < stickers; ++at) way[at] = rotation[piece[at]];
    if (std::find(orbit.ways.begin(), orbit.ways.end(), way) != orbit.ways.end()) continue;
    for (int twist = 0; twist < twists; ++twist) {
      orbit.ways.push_back(way);
      std::rotate(way.begin(), way.begin() + 1, way.begin() + stickers);
    }
  }
  return orbit;
}

}  // namespace

std::vector<int> Orbit::all_stickers() const {
  std::vector<int> all;
  for (int way = 0; way < kRotations; way += twists) {
    all.insert(all.end(), ways[way].begin(), ways[way].begin() + stickers);
  }
  return all;
}

// One piece of every kind is on the U face: a corner, edges along F, and centres.
Layout::Layout(int size) : size(size), area(size * size), rotations(sticker_rotations(size)) {
  orbits.push_back(orbit_of(*this, {area - 1, area * kR, area * kF + size - 1}, 3, 3));
  for (int column = (size - 1) / 2; column > 0; --column) {
    const int twists = 2 * column + 1 == size ? 2 : 1;
    orbits.push_back(orbit_of(*this, {area - size + column, area * kF + column}, 2, twists));
    for (int row = 1; row < size / 2; ++row) {
      orbits.push_back(orbit_of(*this, {row * size + column}, 1, 1));
    }
  }
}

}  // namespace shortcube::colours
