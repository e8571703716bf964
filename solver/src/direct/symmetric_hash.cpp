// As in Zobrist hashing, each slot adds a random term for what it holds. There is one sum for each
// axis, and an (axis, slot, content) has the same term as all its images. So a symmetry only
// reorders the three sums, and their product does not change.
//
// A single sum would be symmetric too, but it confuses too many positions made by half turns.
#include "direct/symmetric_hash.hpp"

#include <algorithm>
#include <bit>

#include "cube/random.hpp"
#include "cube/symmetry.hpp"

namespace shortcube {
namespace {

constexpr uint64_t kVersion = 1;  // raise it when the terms change

// The three sums share a word. Terms are small enough that no sum carries into the next.
constexpr int kSumBits = 21;
constexpr uint32_t kTermBound = (1U << kSumBits) / (kKinds * kSlots);

constexpr size_t byte_of(Kind kind, int slot) { return kind * sizeof(Slots) + slot; }

constexpr size_t term_index(int axis, size_t byte, int content) {
  return (axis * sizeof(Cube) + byte) * kSlots + content;
}

uint64_t term_for(Kind kind, int slot, int content) {
  const auto& points = slot_points(kind);
  std::array<int, kAxes> least_images{};
  least_images.fill(kSlots * kSlots);
  for (int index = 0; index < kSymmetries; ++index) {
    const Symmetry symmetry = Symmetry::at(index);
    const int new_slot = slot_at(kind, symmetry(points[slot]));
    const int new_content = is_centre(kind) ? int{symmetry(static_cast<Face>(content))}
                                            : slot_at(kind, symmetry(points[content]));
    int& least = least_images[axis_of(symmetry.inverse()(kU))];  // the axis that becomes U-D
    least = std::min(least, new_slot * kSlots + new_content);
  }
  uint64_t term = 0;
  for (const int least : least_images) {
    term = term << kSumBits | Random(least * kKinds + kind).below(kTermBound);
  }
  return term;
}

uint64_t product_of(uint64_t sums) {
  constexpr uint64_t kOdd = 0x9E3779B97F4A7C15;
  const auto factor = [sums](int axis) {
    return (sums >> axis * kSumBits & ((1U << kSumBits) - 1)) * 2 + kOdd;
  };
  return factor(0) * factor(1) * factor(2);
}

}  // namespace

SymmetricHash::SymmetricHash(TableStore& store, const std::vector<Kind>& kinds) {
  Fingerprint fingerprint{kVersion};
  for (const Shuffle& shuffle : move_shuffles()) fingerprint = fingerprint.with(hash_of({shuffle}));
  terms_ = store.get<Turned>("hash-terms", fingerprint, make_terms);
  for (const Axis axis : {kUD, kRL, kFB}) {
    for (const Kind kind : kinds) {
      for (int slot = 0; slot < kSlots; ++slot) {
        bytes_in_layer_[axis][layer_of(kind, slot, axis) + 2].push_back(byte_of(kind, slot));
      }
    }
  }
}

std::vector<SymmetricHash::Turned> SymmetricHash::make_terms() {
  std::vector<Turned> terms(term_index(kAxes, 0, 0));
  for (const Kind kind : {kWings, kHalves, kXCentres, kTCentres, kCorners}) {
    for (int slot = 0; slot < kSlots; ++slot) {
      for (int content = 0; content < (is_centre(kind) ? kFaces : kSlots); ++content) {
        const uint64_t term = term_for(kind, slot, content);
        for (const Axis axis : {kUD, kRL, kFB}) {
          const Slots& sources = move_shuffles()[Move::of(axis, kBothWide, 1).index][kind];
          for (int quarters = 0, from = slot; quarters < 4; ++quarters, from = sources[from]) {
            terms[term_index(axis, byte_of(kind, from), content)][quarters] = term;
          }
        }
      }
    }
  }
  return terms;
}

ChildHashes SymmetricHash::around(const Cube& cube) const {
  const auto contents = std::bit_cast<std::array<uint8_t, sizeof(Cube)>>(cube);
  ChildHashes hashes;
  for (const Axis axis : {kUD, kRL, kFB}) {
    std::array<Turned, kLayers> layers;
    for (int layer = 0; layer < kLayers; ++layer) {
      Turned sums{};
      for (const uint8_t byte : bytes_in_layer_[axis][layer]) {
        const Turned& terms = terms_[term_index(axis, byte, contents[byte])];
#pragma GCC unroll 4
        for (size_t quarters = 0; quarters < sums.size(); ++quarters)
          sums[quarters] += terms[quarters];
      }
      layers[layer] = sums;
    }
    const auto hash_after = [&layers](Twist twist) {
      uint64_t sums = 0;
#pragma GCC unroll 5
      for (int layer = -2; layer <= 2; ++layer) {
        sums += layers[layer + 2][quarters_of_layer(twist, layer)];
      }
      return product_of(sums);
    };
#pragma GCC unroll 21
    for (int move = 0; move < kMovesPerAxis; ++move) {
      hashes[axis * kMovesPerAxis + move] = hash_after(Move::at(move).twist());
    }
    hashes.back() = hash_after(0);
  }
  return hashes;
}

Fingerprint SymmetricHash::fingerprint() const {
  Random random(1);
  const Cube sample = moved(Cube::solved(), random_moves(random, 30, kAllMoves));
  return {around(sample).back()};
}

}  // namespace shortcube
