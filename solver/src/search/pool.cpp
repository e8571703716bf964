#include "search/pool.hpp"

#include <algorithm>
#include <cmath>

namespace shortcube {

Pool::Pool(const Cube& scrambled, size_t capacity)
    : scrambled_(scrambled), capacity_(capacity), seen_(2 * capacity) {
  partials_.reserve(capacity);
}

Pool Pool::of(const Cube& scrambled) {
  Pool pool(scrambled, 1);
  pool.add({});
  return pool;
}

size_t Pool::bytes_for(size_t capacity) {
  return capacity * (sizeof(Partial) + 2 * sizeof(uint32_t));
}

void Pool::add(const Partial& partial) {
  if (is_full()) return;
  const uint64_t hash = hash_of(cube_after(partial));
  const uint32_t mark = static_cast<uint32_t>(hash) | 1;
  size_t place = (hash >> 32) * seen_.size() >> 32;
  for (; seen_[place] != 0; place = (place + 1) % seen_.size()) {
    if (seen_[place] == mark) return;
  }
  seen_[place] = mark;
  partials_.push_back(partial);
}

std::span<const Partial> Pool::of_length(int length) const {
  const auto first = std::ranges::lower_bound(partials_, length, {}, &Partial::length);
  return {first, std::ranges::upper_bound(partials_, length, {}, &Partial::length)};
}

double Pool::effective_length() const {
  constexpr double kCubesPerMove = 13;
  double worth = 0;
  for (int length = Partial::kMostMoves; length >= 0; --length) {
    worth = worth / kCubesPerMove + static_cast<double>(of_length(length).size());
  }
  return -std::log(worth) / std::log(kCubesPerMove);
}

}  // namespace shortcube
