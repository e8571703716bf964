// Rules out most cubes that phase 2 cannot finish in a few moves, by reading one word.
//
// For each limit there is a Bloom filter of the cubes within it. The lowest limits are asked
// about most, and their filters fit the cache.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tables/store.hpp"
#include "two_phase/order.hpp"

namespace shortcube {

class FinishFilter {
 public:
  static constexpr int kLongest = 7;

  explicit FinishFilter(TableStore& store);

  // Takes an Order's key.
  bool may_finish(uint64_t key, int limit) const {
    if (limit < 0 || limit > kLongest) return limit >= 0;
    const auto [word, bits] = mark_of(key, limit);
    return (words_[word] & bits) == bits;
  }

 private:
  // At least 19 bits a cube. Each filter starts at the word that is also its size.
  static constexpr int size_bits(int limit) { return 4 + 2 * limit; }

  struct Mark {
    size_t word;
    uint64_t bits;
  };
  static Mark mark_of(uint64_t key, int limit) {
    const uint64_t hash = Order::hash_of(key);
    return {size_t{1} << size_bits(limit) | hash >> (64 - size_bits(limit)),
            uint64_t{1} << (hash >> 32) % 64 | uint64_t{1} << (hash >> 38) % 64};
  }

  static void mark(const Order& order, const Moves& path, std::vector<uint64_t>& words);

  std::span<const uint64_t> words_;
};

}  // namespace shortcube
