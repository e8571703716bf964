#include "cube/symmetry.hpp"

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
  Shuffle sources;
  Shuffle labels;
  std::array<Move, kMoves> moves;
  std::array<Symmetry, kSymmetries> then;
  Symmetry inverse;
};

Move image_of(Move move, Symmetry symmetry) {
  const Face face = symmetry(static_cast<Face>(move.axis()));
  const bool ends_swap = face >= kAxes;
  const bool keeps_block = !ends_swap || move.block() == kBothWide;
  const Move image =
      Move::of(axis_of(face), keeps_block ? move.block() : static_cast<Block>(move.block() ^ 1),
               move.quarters());
  return ends_swap != symmetry.is_mirror_image() ? image.inverse() : image;
}

Action action_of(Symmetry symmetry) {
  Action action{};
  for (const Kind kind : {kWings, kHalves, kXCentres, kTCentres, kCorners}) {
    Slots& labels = action.labels[kind] = Slots::identity();
    for (int slot = 0; slot < kSlots; ++slot) {
      labels[slot] = slot_at(kind, symmetry(slot_points(kind)[slot]));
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

}  // namespace

Symmetry Symmetry::quarter_turn(Axis axis) { return taking_probe_to(turned(kProbe, axis)); }
Symmetry Symmetry::mirror(Axis axis) { return at(1 << axis); }
Symmetry Symmetry::cycle_axes() { return taking_probe_to({kProbe[2], kProbe[0], kProbe[1]}); }

Point Symmetry::operator()(const Point& point) const { return image_of(point, index); }

Face Symmetry::operator()(Face face) const {
  Point centre{};
  centre[axis_of(face)] = face < kAxes ? 3 : -3;
  return face_at((*this)(centre));
}

Move Symmetry::operator()(Move move) const { return action(*this).moves[move.index]; }

Cube Symmetry::operator()(const Cube& cube) const {
  return recoloured(shuffled(cube, action(*this).sources));
}

Cube Symmetry::recoloured(const Cube& cube) const {
  const Shuffle& labels = action(*this).labels;
  Cube image;
  for (int kind = 0; kind < kKinds; ++kind) image[kind] = picked(labels[kind], cube[kind]);
  return image;
}

Symmetry Symmetry::then(Symmetry second) const { return action(*this).then[second.index]; }
Symmetry Symmetry::inverse() const { return action(*this).inverse; }

bool Symmetry::is_mirror_image() const {
  const bool axes_swapped = index >= kSymmetries / 2;
  return axes_swapped != (__builtin_parity(index % 8) != 0);
}

}  // namespace shortcube
