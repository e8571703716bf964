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

#ifdef __AVX2__
#include <immintrin.h>
#endif

#include "cube/random.hpp"
#include "cube/symmetry.hpp"

namespace shortcube {
namespace {

using Terms = RunHash::Terms;
using Views = RunHash::Views;

constexpr uint64_t kVersion = 1;  // raise it when the terms change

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

#ifdef __AVX2__
using Sums = __m256i;

void add(Sums& sums, const Terms& terms) {
  sums = _mm256_add_epi16(sums, _mm256_load_si256(reinterpret_cast<const __m256i*>(&terms)));
}

Views least_of_angles(const Sums& sums) {
  const __m128i two =
      _mm_min_epu16(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
  return std::bit_cast<Views>(_mm_cvtsi128_si64(_mm_min_epu16(two, _mm_srli_si128(two, 8))));
}
#else
using Sums = std::array<uint16_t, 16>;

void add(Sums& sums, const Terms& terms) {
  const auto lanes = std::bit_cast<Sums>(terms);
  for (size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += lanes[lane];
}

Views least_of_angles(const Sums& sums) {
  Views least{};
  for (size_t view = 0; view < least.size(); ++view) {
    least[view] = std::min({sums[view], sums[4 + view], sums[8 + view], sums[12 + view]});
  }
  return least;
}
#endif

}  // namespace

RunHash::RunHash(TableStore& store, const std::vector<Kind>& kinds) {
  Fingerprint fingerprint{kVersion};
  for (const Shuffle& shuffle : move_shuffles()) fingerprint = fingerprint.with(hash_of({shuffle}));
  terms_ = store.get<Terms>("run-hash", fingerprint, make_terms);
  for (const Axis axis : {kUD, kRL, kFB}) {
    for (const Kind kind : kinds) {
      for (int slot = 0; slot < kSlots; ++slot) {
        bytes_in_layer_[axis][layer_of(kind, slot, axis) + 2].push_back(byte_of(kind, slot));
      }
    }
  }
}

uint64_t RunHash::operator()(const Cube& cube, Axis axis) const {
  const auto* contents = reinterpret_cast<const uint8_t*>(&cube);
  const Terms* axis_terms = &terms_[term_index(axis, 0, 0)];
  Views totals{};
  for (const std::vector<uint8_t>& layer : bytes_in_layer_[axis]) {
    Sums sums{};
    for (const uint8_t byte : layer) add(sums, axis_terms[term_index(0, byte, contents[byte])]);
    const Views least = least_of_angles(sums);
    for (size_t view = 0; view < totals.size(); ++view) totals[view] += least[view];
  }
  uint64_t hash = 0;
  for (const uint16_t total : totals) hash += mixed(total);
  return hash;
}

Fingerprint RunHash::fingerprint() const {
  Random random(1);
  return {(*this)(moved(Cube::solved(), random_moves(random, 30, kAllMoves)), kUD)};
}

}  // namespace shortcube
