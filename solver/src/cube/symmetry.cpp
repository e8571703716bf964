#include "cube/symmetry.hpp"

#include <utility>

namespace shortcube {
namespace {

// No two symmetries take this point to the same place.
constexpr Point kProbe{1, 2, 3};

// The index chooses one of six orders of the axes (index / 8) and three signs (index % 8).
constexpr Point image_of(const Point& point, int index) {
  constexpr std::array<Point, 6> kOrders{
      {{0, 1, 2}, {1, 2, 0}, {2, 0, 1}, {0, 2, 1}, {1, 0, 2}, {2, 1, 0}}};
  Point image{};
  for (int axis = 0; axis < kAxes; ++axis) {
    image[axis] = point[kOrders[index / 8][axis]] * ((index >> axis & 1) != 0 ? -1 : 1);
  }
  return image;
}

Symmetry taking_probe_to(const Point& image) {
  int index = 0;
  while (image_of(kProbe, index) != image) ++index;
  return Symmetry::at(index);
}

struct Action {
  Cube7 sources;
  Cube7 labels;
  std::array<Move, kMoves> moves;
  std::array<Symmetry, kSymmetries> then;
  Symmetry inverse;
};

Move image_of(Move move, Symmetry symmetry) {
  const Face face = symmetry(static_cast<Face>(move.axis()));
  const bool ends_swap = face >= kAxes;
  const Move image =
      Move::of(axis_of(face), ends_swap ? opposite(move.block()) : move.block(), move.quarters());
  return ends_swap != symmetry.is_mirror_image() ? image.inverse() : image;
}

Action action_of(Symmetry symmetry) {
  Action action{};
  for (int index = 0; index < kKinds; ++index) {
    const auto kind = static_cast<Kind>(index);
    const Kind image = symmetry.is_mirror_image() ? mirrored(kind) : kind;
    Slots& labels = action.labels[kind] = Slots::identity();
    for (int slot = 0; slot < kSlots; ++slot) {
      labels[slot] = slot_at(image, symmetry(slot_points(kind)[slot]));
    }
    action.sources[kind] = inverted(labels);
    if (!is_centre(kind)) continue;
    for (int face = 0; face < kFaces; ++face) labels[face] = symmetry(static_cast<Face>(face));
  }
  for (const Move move : moves_in(kAllMoves)) action.moves[move.index] = image_of(move, symmetry);
  for (int second = 0; second < kSymmetries; ++second) {
    action.then[second] = taking_probe_to(image_of(symmetry(kProbe), second));
    if (action.then[second] == Symmetry{}) action.inverse = Symmetry::at(second);
  }
  return action;
}

const Action& action(Symmetry symmetry) {
  static const auto actions = [] {
    std::array<Action, kSymmetries> all{};
    for (int index = 0; index < kSymmetries; ++index) all[index] = action_of(Symmetry::at(index));
    return all;
  }();
  return actions[symmetry.index];
}

Cube relabelled(const Cube& cube, const Shuffle& labels) {
  Cube image;
  for (int kind = 0; kind < kKindsOfFive; ++kind) image[kind] = picked(labels[kind], cube[kind]);
  return image;
}

}  // namespace

Symmetry Symmetry::quarter_turn(Axis axis) { return taking_probe_to(turned(kProbe, axis)); }
Symmetry Symmetry::mirror(Axis axis) { return at(1 << axis); }
Symmetry Symmetry::cycle_axes() { return taking_probe_to({kProbe[2], kProbe[0], kProbe[1]}); }

Point Symmetry::operator()(const Point& point) const { return image_of(point, index); }

Face Symmetry::operator()(Face face) const {
  Point centre{};
  centre[axis_of(face)] = towards(face).sign * kSticker;
  return face_at((*this)(centre));
}

Move Symmetry::operator()(Move move) const { return action(*this).moves[move.index]; }

Cube Symmetry::operator()(const Cube& cube) const {
  return recoloured(shuffled(cube, action(*this).sources));
}

Cube7 Symmetry::operator()(const Cube7& cube) const {
  const Cube7& sources = action(*this).sources;
  Cube7 image = recoloured(Cube7(shuffled(cube, sources), shuffled(cube.deep, sources.deep)));
  if (is_mirror_image()) std::swap(image[kLeftObliques], image[kRightObliques]);
  return image;
}

Cube Symmetry::recoloured(const Cube& cube) const { return relabelled(cube, action(*this).labels); }

Cube7 Symmetry::recoloured(const Cube7& cube) const {
  return {recoloured(cube.outer()), relabelled(cube.deep, action(*this).labels.deep)};
}

Symmetry Symmetry::then(Symmetry second) const { return action(*this).then[second.index]; }
Symmetry Symmetry::inverse() const { return action(*this).inverse; }

bool Symmetry::is_mirror_image() const {
  const bool axes_swapped = index >= kSymmetries / 2;
  return axes_swapped != (__builtin_parity(index % 8) != 0);
}

}  // namespace shortcube
