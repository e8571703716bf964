#include "search/pool.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "platform/prefetch.hpp"

namespace shortcube {
namespace {

// Huge pages spare a large pool most of its page faults and TLB misses. They are only a wish.
template <class Item>
void reserve_huge_pages(std::vector<Item>& items, size_t count) {
  constexpr size_t kHugePage = 2 << 20;
  items.reserve(count);
  void* start = items.data();
  size_t bytes = count * sizeof(Item);
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr)
    madvise(start, bytes, MADV_HUGEPAGE);
}

}  // namespace

Pool::Pool(const Puzzle& puzzle, const Cube& scrambled, size_t capacity)
    : puzzle_(&puzzle), scrambled_(scrambled), capacity_(capacity) {
  reserve_huge_pages(partials_, capacity);
  reserve_huge_pages(seen_, 2 * capacity);
  seen_.resize(2 * capacity);
}

Pool Pool::of(const Puzzle& puzzle, const Cube& scrambled) {
  Pool pool(puzzle, scrambled, 1);
  pool.add(std::array{pool.arrival({})});
  return pool;
}

size_t Pool::bytes_for(size_t capacity) {
  return capacity * (sizeof(Partial) + 2 * sizeof(uint32_t));
}

void Pool::add(std::span<const Arrival> arrivals) {
  constexpr size_t kAhead = 24;
  for (size_t step = 0; step < arrivals.size() + kAhead && !is_full(); ++step) {
    if (step < arrivals.size()) prefetch_line(&seen_[first_place(arrivals[step].hash)]);
    if (step >= kAhead) add_if_new(arrivals[step - kAhead].partial, arrivals[step - kAhead].hash);
  }
}

void Pool::add_if_new(const Partial& partial, uint64_t hash) {
  const uint32_t mark = static_cast<uint32_t>(hash) | 1;
  size_t place = first_place(hash);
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
  for (int length = Partial::kRoom; length >= 0; --length) {
    worth = worth / kCubesPerMove + static_cast<double>(of_length(length).size());
  }
  return -std::log(worth) / std::log(kCubesPerMove);
}

}  // namespace shortcube
