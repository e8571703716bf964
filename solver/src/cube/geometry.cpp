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
  for (int code = 0; code < 7 * 7 * 7; ++code) {
    const Point point{3 - code / 49, 3 - code / 7 % 7, 3 - code % 7};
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
  const Axis along = axis_at_distance(wing, 1);
  Point edge = wing;
  edge[along] = 0;
  // Any quarter turn changes this sign. One about U-D or F-B also turns an edge to or from R-L.
  const bool low = (wing[0] * wing[1] * wing[2] > 0) != (along == kRL);
  return std::tuple(along == kUD, -edge[kUD], edge, low);
}

auto corner_rank(const Point& sticker) {
  return std::tuple(sticker[0] < 0, sticker[1] < 0, sticker[2] < 0, axis_at_distance(sticker, 3));
}

}  // namespace

Face face_at(const Point& sticker) {
  const Axis axis = axis_at_distance(sticker, 3);
  return static_cast<Face>(sticker[axis] > 0 ? axis : axis + kAxes);
}

const std::array<Point, kSlots>& slot_points(Kind kind) {
  static const std::array<std::array<Point, kSlots>, kKinds> points{
      points_like({1, 2, 2}, wing_rank), points_like({1, 2, 2}, wing_rank),
      points_like({1, 1, 3}, face_at), points_like({0, 1, 3}, face_at),
      points_like({2, 2, 3}, corner_rank)};
  return points[kind];
}

int slot_at(Kind kind, const Point& point) {
  const auto& points = slot_points(kind);
  return static_cast<int>(std::ranges::find(points, point) - points.begin());
}

int layer_of(Kind kind, int slot, Axis axis) {
  const int step = slot_points(kind)[slot][axis];
  if (kind == kHalves && std::abs(step) == 1) return 0;
  return std::clamp(step, -2, 2);
}

}  // namespace shortcube
