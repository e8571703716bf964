#include "solve/already_3x3.hpp"

#include <algorithm>
#include <cstdlib>

namespace shortcube {
namespace {

Face colour_of(const Cube& cube, Kind kind, const Point& at) {
  const int content = cube[kind][slot_at(kind, at)];
  return kind == kCorners ? face_at(slot_points(kind)[content]) : static_cast<Face>(content);
}

// From a centre or a wing towards the rim.
Point outwards(Point point) {
  for (int& step : point) step += std::abs(step) == kSecondLayer ? step / kSecondLayer : 0;
  return point;
}

// The two axes that a wing's stickers face, in an order that no turn changes.
std::array<Axis, 2> sticker_axes(const Point& wing) {
  const auto along = std::ranges::find(wing, kSecondLayer, [](int step) { return std::abs(step); });
  const auto next = static_cast<Axis>((along - wing.begin() + 1) % kAxes);
  const auto last = static_cast<Axis>((next + 1) % kAxes);
  return wing[0] * wing[1] * wing[2] > 0 ? std::array{next, last} : std::array{last, next};
}

Point onto_face(Point point, Axis axis) {
  point[axis] += point[axis] / kOuterLayer;
  return point;
}

bool has_large_corners(const Cube& cube) {
  const auto& wings = slot_points(kWings);
  for (int slot = 0; slot < kSlots; ++slot) {
    const Point x_centre = slot_points(kXCentres)[slot];
    if (colour_of(cube, kXCentres, x_centre) != colour_of(cube, kCorners, outwards(x_centre))) {
      return false;
    }
    for (const int sticker : {0, 1}) {
      const auto colour_in = [&](Kind kind) {
        const Point home = wings[cube[kind][slot]];
        return face_at(onto_face(home, sticker_axes(home)[sticker]));
      };
      const Point at = onto_face(wings[slot], sticker_axes(wings[slot])[sticker]);
      Point t_centre = at;
      for (int& step : t_centre)
        step = std::abs(step) == kSticker ? step : step / kOuterLayer * kSecondLayer;
      if (colour_in(kWings) != colour_of(cube, kCorners, outwards(at))) return false;
      if (colour_in(kHalves) != colour_of(cube, kTCentres, t_centre)) return false;
    }
  }
  return true;
}

bool is_reduced(const Cube& cube) {
  const Cube solved = Cube::solved();
  return cube[kWings] == cube[kHalves] && cube[kXCentres] == solved[kXCentres] &&
         cube[kTCentres] == solved[kTCentres];
}

bool is_reduced(const Cube7& cube) {
  return is_reduced(cube.outer()) && is_reduced(cube.inner()) &&
         cube[kLeftObliques] == cube[kTCentres] && cube[kRightObliques] == cube[kTCentres];
}

}  // namespace

Moves Already3x3::turns_for(Moves outer_turns) const {
  if (!wide) return outer_turns;
  for (Move& move : outer_turns) {
    move = Move::of(move.axis(), move.block() == kNear ? kNearWide : kFarWide, move.quarters());
  }
  return outer_turns;
}

std::optional<Already3x3> already_3x3(const Puzzle& puzzle, const Cube7& cube) {
  if (!puzzle.has_fixed_centres()) return std::nullopt;  // it may still have a parity case
  if (puzzle.with_own_pieces(cube, [](const auto& own) { return is_reduced(own); }))
    return Already3x3{{"3x3", "solved as a 3x3"}, false};
  if (!puzzle.is_large() && has_large_corners(cube))
    return Already3x3{{"wide-3x3", "solved as a 3x3 with large corners"}, true};
  return std::nullopt;
}

}  // namespace shortcube
