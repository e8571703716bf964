// The last seven moves of every solution of phase 1, each kept as what it does to the pieces.
//
// So the search stops seven moves short. Two shuffles then give four of the cubes that phase 2
// would start from, and nearly all fail the finish filter without their moves being read.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "two_phase/order.hpp"
#include "two_phase/phase1_graph.hpp"

namespace shortcube {

class Tails {
 public:
  static constexpr int kLength = 7;  // one more would take 13 times the memory
  static constexpr uint32_t kTogether = 4;

  Tails(const Phase1Graph& graph, TableStore& store);

  // Tails lie in buckets, by a hash of their position's index in the distance table. A bucket may
  // hold other positions' too: trying those costs less than telling them apart.
  static uint32_t bucket_of(uint32_t index) { return index * 0x9E3779B9 >> (32 - kBucketBits); }

  struct Places {
    uint32_t first;
    uint32_t end;
  };
  Places places_in(uint32_t bucket) const {
    const uint32_t end = std::min<uint32_t>(firsts_[bucket + 1], effects_.size());
    return {std::max(firsts_[bucket], end - std::min(end, kMostInBucket)), end};
  }
  void prefetch(Places places) const {
    prefetch_line(effects_.data() + std::min(places.first, places.end));
    prefetch_line(effects_.data() + places.end + kTogether - 2);
  }

  // A shuffle that ends each of `kTogether` tails.
  struct Ending {
    Slots edges{};
    Slots corners{};

    Ending() = default;
    explicit Ending(const Order& order) {
      for (size_t byte = 0; byte < edges.size(); ++byte) {
        edges[byte] = byte / 8 * 8 + order.pieces[byte % 8];
        corners[byte] = byte / 8 * 8 + order.pieces[Order::kFirstCorner + byte % 8] % 8;
      }
    }
  };

  // The keys of the orders that the tails from this place on make of a representative's.
  // `ending` may be null.
  [[gnu::always_inline]] std::array<uint64_t, kTogether> keys_after(const Order& order,
                                                                    uint32_t place,
                                                                    const Ending* ending) const {
    using Effects = uint64_t __attribute__((vector_size(8 * kTogether)));
    constexpr uint64_t kEachByte = 0x0101010101010101;
    Effects effects;
    std::memcpy(&effects, &effects_[place], sizeof effects);
    const auto pieces_from = [&](const Effects& sources, Slots Ending::*kind) {
      const Slots pieces = picked(order.pieces, std::bit_cast<Slots>(sources));
      return std::bit_cast<std::array<uint64_t, kTogether>>(
          ending != nullptr ? picked(pieces, ending->*kind) : pieces);
    };
    auto keys = pieces_from(effects & 15 * kEachByte, &Ending::edges);
    const auto corners = pieces_from(
        (effects >> 4 & 7 * kEachByte) | Order::kFirstCorner * kEachByte, &Ending::corners);
    for (size_t tail = 0; tail < kTogether; ++tail) {
      keys[tail] = Order::key_of(keys[tail], corners[tail]);
    }
    return keys;
  }

  // As the representative sees them.
  std::array<int, kLength> branches_at(uint32_t place) const;

 private:
  static constexpr int kBucketBits = 21;
  static constexpr uint32_t kMostInBucket = 1 << 14;  // only a damaged table has more

  std::span<const uint32_t> firsts_;  // by bucket, and one more
  // In byte i, where the i-th edge of the U and D layers comes from, and above it the i-th corner.
  std::span<const uint64_t> effects_;
  std::span<const uint32_t> paths_;  // a digit for each branch, the last one lowest
};

}  // namespace shortcube
