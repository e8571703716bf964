#include "search/pool.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "platform/memory.hpp"
#include "platform/powers.hpp"

namespace shortcube {

Pool::Pool(const Puzzle& puzzle, const Cube7& scrambled, size_t capacity)
    : puzzle_(&puzzle),
      scrambled_(scrambled),
      capacity_(capacity),
      room_(bytes_for(capacity)),
      entries_(new uint8_t[room_]) {
  // They spare a large pool most of its page faults.
  ask_for_huge_pages(entries_.get(), room_);
}

Pool Pool::of(const Puzzle& puzzle, const Cube7& scrambled) {
  Pool pool(puzzle, scrambled, 1);
  pool.add({});
  return pool;
}

size_t Pool::bytes_for(size_t capacity) {
  constexpr size_t kUsualEntry = 6;
  constexpr size_t kForLongEntries = 8'000'000;  // a narrow beam's trails share little
  return std::min(capacity * sizeof(Partial), capacity * kUsualEntry + kForLongEntries);
}

void Pool::add(const Partial& partial, int shared_moves) {
  if (is_full()) return;
  if (size_ == 0 || partial.length != longest()) groups_.push_back({partial.length, size_});
  if ((size_++ - groups_.back().first) % kBlock == 0) {
    groups_.back().blocks.push_back(used_);
    shared_moves = 0;
  }
  ++found_[partial.length];
  stages_ = partial.stages;
  uint8_t* entry = &entries_[used_];
  *entry++ = shared_moves;
  if (shared_moves == 0) {
    partial.pack(entry);
    entry += Partial::packed_size(partial.length, partial.stages);
  } else {
    for (const Move move : partial.moves().subspan(shared_moves)) *entry++ = move.index;
  }
  used_ = entry - entries_.get();
}

Pool::Reader::Reader(const Pool& pool, size_t place) {
  const Group* group = &pool.groups_.back();
  while (group->first > place) --group;
  place -= group->first;
  next_ = &pool.entries_[group->blocks[place / kBlock]];
  partial_.length = group->length;
  partial_.stages = pool.stages_;
  for (size_t read = 0; read <= place % kBlock; ++read) advance();
  shared_moves_ = 0;
}

void Pool::Reader::advance() {
  shared_moves_ = *next_++;
  if (shared_moves_ == 0) {
    partial_.unpack(next_);
    next_ += Partial::packed_size(partial_.length, partial_.stages);
    return;
  }
  for (int place = shared_moves_; place < partial_.length; ++place) {
    partial_.set_move(place, Move{*next_++});
  }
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
    worth = worth / kCubesPerMove + static_cast<double>(found_[length]);
  }
  return -std::log(worth) / std::log(kCubesPerMove);
}

double Pool::worth_of(int length) const {
  constexpr double kCubesPerMove = 20;  // a stage has more moves to choose from than the finisher
  const auto worth = [&](int own) { return compounded(kCubesPerMove, longest() - own); };
  double total = 0;
  for (const Group& group : groups_) {
    total += worth(group.length) * static_cast<double>(found_[group.length]);
  }
  return worth(length) * static_cast<double>(size_) / total;
}

}  // namespace shortcube
