// As in Zobrist hashing, each slot adds a random term for what it holds. Three steps hide what must
// not count:
//
//   turning a layer                 each layer gives the least of its sums at the four angles
//   rotating the cube on the axis   a slot and content have the same term as their rotated images
//   the other symmetries            the cube is summed in four views (from either end of the axis,
//                                   mirrored or not), which are then combined without order
#include "direct/run_hash.hpp"

#include <algorithm>
#include <bit>

#include "cube/scrambles.hpp"
#include "cube/symmetry.hpp"

namespace shortcube {
namespace {

using Terms = RunHash::Terms;
using Views = RunHash::Views;

constexpr uint64_t kTermsVersion = 1;  // raise it when the terms change
constexpr std::array kLayersOfFive{-kOuterLayer, -kSecondLayer, 0, kSecondLayer, kOuterLayer};

constexpr size_t byte_of(Kind kind, int slot) { return kind * sizeof(Slots) + slot; }

constexpr size_t term_index(int axis, size_t byte, int content) {
  return (axis * sizeof(Cube) + byte) * kSlots + content;
}

Views terms_for(Kind kind, Axis axis, int slot, int content) {
  const auto& points = slot_points(kind);
  Views terms{};
  for (int index = 0; index < kSymmetries; ++index) {
    const Symmetry symmetry = Symmetry::at(index);
    const Face end = symmetry(static_cast<Face>(axis));
    if (axis_of(end) != kUD) continue;
    const int new_slot = slot_at(kind, symmetry(points[slot]));
    const int new_content = is_centre(kind) ? int{symmetry(static_cast<Face>(content))}
                                            : slot_at(kind, symmetry(points[content]));
    const int view = (end == kU ? 0 : 2) + (symmetry.is_mirror_image() ? 1 : 0);
    terms[view] += Random(term_index(0, byte_of(kind, new_slot), new_content)).next();
  }
  return terms;
}

std::vector<Terms> make_terms() {
  std::vector<Terms> table(term_index(kAxes, 0, 0));
  for (const Axis axis : {kUD, kRL, kFB}) {
    for (const Kind kind : {kWings, kHalves, kXCentres, kTCentres, kCorners}) {
      const Slots targets = inverted(move_shuffles()[Move::of(axis, kBothWide, 1).index][kind]);
      for (int slot = 0; slot < kSlots; ++slot) {
        for (int content = 0; content < (is_centre(kind) ? kFaces : kSlots); ++content) {
          int place = slot;
          for (Views& views : table[term_index(axis, byte_of(kind, slot), content)]) {
            views = terms_for(kind, axis, place, content);
            place = targets[place];
          }
        }
      }
    }
  }
  return table;
}

// Half of a Terms: the four views at two angles.
using Half = uint16_t __attribute__((vector_size(16)));
using Sums = std::array<Half, 2>;

void add(Views& totals, const Views& more) {
  for (size_t view = 0; view < totals.size(); ++view) totals[view] += more[view];
}

uint64_t without_order(const Views& totals) {
  uint64_t hash = 0;
  for (const uint16_t total : totals) hash += mixed(total);
  return hash;
}

}  // namespace

RunHash::RunHash(TableStore& store, const std::vector<Kind>& kinds) {
  Fingerprint fingerprint{kTermsVersion};
  for (const Move move : moves_in(kMovesOfFive)) {
    fingerprint = fingerprint.with(hash_of({move_shuffles()[move.index]}));
  }
  terms_ = store.get<Terms>("run-hash", fingerprint, make_terms);
  for (const Axis axis : {kUD, kRL, kFB}) {
    for (const Kind kind : kinds) {
      for (int slot = 0; slot < kSlots; ++slot) {
        const auto* layer = std::ranges::find(kLayersOfFive, layer_of(kind, slot, axis));
        bytes_in_layer_[axis][layer - kLayersOfFive.begin()].push_back(byte_of(kind, slot));
      }
    }
  }
}

RunHash::Layers RunHash::layers(const Cube& cube, Axis axis) const {
  const auto* contents = reinterpret_cast<const uint8_t*>(&cube);
  const Terms* axis_terms = &terms_[term_index(axis, 0, 0)];
  Layers layers;
  for (size_t layer = 0; layer < layers.size(); ++layer) {
    Sums sums{};
    for (const uint8_t byte : bytes_in_layer_[axis][layer]) {
      const auto terms = std::bit_cast<Sums>(axis_terms[term_index(0, byte, contents[byte])]);
      sums = {sums[0] + terms[0], sums[1] + terms[1]};
    }
    layers[layer] = std::bit_cast<Terms>(sums);
  }
  return layers;
}

uint64_t RunHash::Layers::hash_hiding_runs() const {
  Views totals{};
  for (const Terms& layer : *this) {
    const auto [first, second] = std::bit_cast<Sums>(layer);
    const Half two = first < second ? first : second;
    const Half swapped = __builtin_shufflevector(two, two, 4, 5, 6, 7, 0, 1, 2, 3);
    add(totals, std::bit_cast<std::array<Views, 2>>(two < swapped ? two : swapped)[0]);
  }
  return without_order(totals);
}

uint64_t RunHash::Layers::hash_after(Twist run) const {
  Views totals{1, 1, 1, 1};  // so that the two hashes never agree
#pragma GCC unroll 5
  for (size_t layer = 0; layer < size(); ++layer) {
    add(totals, (*this)[layer][quarters_of_layer(run, kLayersOfFive[layer])]);
  }
  return without_order(totals);
}

Fingerprint RunHash::fingerprint() const {
  Random random(1);
  return {(*this)(moved(Cube::solved(), random_moves(random, 30, kMovesOfFive)), kUD)};
}

}  // namespace shortcube
