#include "cube/geometry.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <vector>

namespace shortcube {
namespace {

Axis axis_at_distance(const Point& point, int distance) {
  const auto* found = std::ranges::find(point, distance, [](int step) { return std::abs(step); });
  return static_cast<Axis>(found - point.begin());
}

// Every point whose three distances from the core, sorted, are `shape`, in the order of `rank`.
template <class Rank>
std::array<Point, kSlots> points_like(const Point& shape, Rank rank) {
  std::vector<Point> found;
  constexpr int kSide = 2 * kSticker + 1;
  for (int code = 0; code < kSide * kSide * kSide; ++code) {
    const Point point{kSticker - code / kSide / kSide, kSticker - code / kSide % kSide,
                      kSticker - code % kSide};
    Point distances{std::abs(point[0]), std::abs(point[1]), std::abs(point[2])};
    std::ranges::sort(distances);
    if (distances == shape) found.push_back(point);
  }
  std::ranges::stable_sort(found, {}, rank);
  std::array<Point, kSlots> points{};
  std::ranges::copy(found, points.begin());
  return points;
}

auto wing_rank(const Point& wing) {
  const auto* nearest = std::ranges::min_element(wing, {}, [](int step) { return std::abs(step); });
  const auto along = static_cast<Axis>(nearest - wing.begin());
  Point edge = wing;
  edge[along] = 0;
  // Any quarter turn changes this sign. One about U-D or F-B also turns an edge to or from R-L.
  const bool low = (wing[0] * wing[1] * wing[2] > 0) != (along == kRL);
  return std::tuple(along == kUD, -edge[kUD], edge, low);
}

auto corner_rank(const Point& sticker) {
  return std::tuple(sticker[0] < 0, sticker[1] < 0, sticker[2] < 0,
                    axis_at_distance(sticker, kSticker));
}

using Points = std::array<Point, kSlots>;

// One step from each t-centre, clockwise round its face or the other way.
Points obliques_beside(Points t_centres, int clockwise) {
  for (Point& point : t_centres) {
    const auto [axis, sign] = towards(face_at(point));
    const Point ahead = turned(point, axis);
    for (int other = 0; other < kAxes; ++other) {
      if (point[other] == 0) point[other] = clockwise * sign * ahead[other] / kSecondLayer;
    }
  }
  return t_centres;
}

std::array<Points, kKinds> points_of_all_kinds() {
  const auto wings = [](int layer) {
    return points_like({layer, kOuterLayer, kOuterLayer}, wing_rank);
  };
  const auto x_centres = [](int layer) { return points_like({layer, layer, kSticker}, face_at); };
  const auto t_centres = [](int layer) { return points_like({0, layer, kSticker}, face_at); };
  return {wings(kSecondLayer),
          wings(kSecondLayer),
          x_centres(kSecondLayer),
          t_centres(kSecondLayer),
          points_like({kOuterLayer, kOuterLayer, kSticker}, corner_rank),
          wings(kThirdLayer),
          x_centres(kThirdLayer),
          t_centres(kThirdLayer),
          obliques_beside(t_centres(kSecondLayer), -1),
          obliques_beside(t_centres(kSecondLayer), 1)};
}

}  // namespace

Face face_at(const Point& sticker) {
  const Axis axis = axis_at_distance(sticker, kSticker);
  return static_cast<Face>(sticker[axis] > 0 ? axis : axis + kAxes);
}

const std::array<Point, kSlots>& slot_points(Kind kind) {
  static const auto points = points_of_all_kinds();
  return points[kind];
}

int slot_at(Kind kind, const Point& point) {
  const auto& points = slot_points(kind);
  return static_cast<int>(std::ranges::find(points, point) - points.begin());
}

int layer_of(Kind kind, int slot, Axis axis) {
  const int step = slot_points(kind)[slot][axis];
  if (kind == kHalves && std::abs(step) == kSecondLayer) return 0;
  return std::clamp(step, -kOuterLayer, kOuterLayer);
}

}  // namespace shortcube
