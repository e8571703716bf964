#include "search/pool.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "platform/powers.hpp"
#include "platform/prefetch.hpp"

#include "platform/memory.hpp"

namespace shortcube {
namespace {

// Huge pages spare a large pool most of its page faults and TLB misses. They are only a wish.
template <class Item>
void reserve_huge_pages(std::vector<Item>& items, size_t count) {
  items.reserve(count);
  ask_for_huge_pages(items.data(), count * sizeof(Item));
}

}  // namespace

Pool::Pool(const Puzzle& puzzle, const Cube7& scrambled, size_t capacity)
    : puzzle_(&puzzle), scrambled_(scrambled), capacity_(capacity) {
  reserve_huge_pages(seen_, 2 * capacity);
  seen_.resize(2 * capacity);
}

Pool Pool::of(const Puzzle& puzzle, const Cube7& scrambled) {
  Pool pool(puzzle, scrambled, 1);
  pool.add(std::array{pool.arrival({})});
  return pool;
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
  append(partial);
}

void Pool::append(const Partial& partial) {
  constexpr size_t kUsualSpread = 5;  // of lengths; a pool with more is full a little early
  const size_t bytes = Partial::packed_size(partial.length, partial.stages);
  if (size_ == 0) reserve_huge_pages(packed_, capacity_ * (bytes + kUsualSpread));
  const size_t used = packed_.size();
  if (used + bytes > packed_.capacity()) {
    capacity_ = size_;
    return;
  }
  if (size_ == 0 || partial.length != longest()) groups_.push_back({partial.length, size_, used});
  packed_.resize(used + bytes);
  partial.pack(&packed_[used]);
  stages_ = partial.stages;
  ++size_;
}

Partial Pool::operator[](size_t place) const {
  const Group* group = &groups_.back();
  while (group->first > place) --group;
  const size_t offset = (place - group->first) * Partial::packed_size(group->length, stages_);
  return Partial::unpacked(&packed_[group->first_byte + offset], group->length, stages_);
}

Stretch Pool::of_length(int length) const {
  const auto first_of = [&](int least) {
    const auto group = std::ranges::lower_bound(groups_, least, {}, &Group::length);
    return group == groups_.end() ? size_ : group->first;
  };
  return {first_of(length), first_of(length + 1) - first_of(length)};
}

double Pool::effective_length() const {
  constexpr double kCubesPerMove = 13;
  double worth = 0;
  for (int length = Partial::kRoom; length >= 0; --length) {
    worth = worth / kCubesPerMove + static_cast<double>(of_length(length).size);
  }
  return -std::log(worth) / std::log(kCubesPerMove);
}

double Pool::worth_of(int length) const {
  constexpr double kCubesPerMove = 20;  // a stage has more moves to choose from than the finisher
  const auto worth = [&](int own) { return compounded(kCubesPerMove, longest() - own); };
  double total = 0;
  for (const Group& group : groups_) {
    total += worth(group.length) * static_cast<double>(of_length(group.length).size);
  }
  return worth(length) * static_cast<double>(size_) / total;
}

}  // namespace shortcube
