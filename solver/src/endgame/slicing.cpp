#include "endgame/slicing.hpp"

#include <ranges>

#include "endgame/edges.hpp"

namespace shortcube {
namespace {

constexpr int kLongestExchange = 5;  // which can flip an edge in its place
constexpr size_t kBuckets = 1 << 22;

bool is_exchange(const Moves& word) {
  if (word.front().axis() == kRL || word.back().axis() == kRL) return false;
  unsigned faces_across = 0;
  for (const Move move : word) {
    if (move.axis() != kRL && !move.is_half_turn())
      faces_across ^= 1U << (move.axis() * 2 + move.block());
  }
  return faces_across == 0;
}

bool is_simple(const Moves& exchange) {
  return exchange.size() == 1 ||
         (exchange.size() == 3 && exchange[1].axis() == kRL && !exchange[0].is_half_turn() &&
          exchange[2] == exchange[0].inverse());
}

// Like F U' F' U.
bool is_commutator_of_sides(const Moves& exchange) {
  return exchange.size() == 4 && exchange[1].axis() != kRL && !exchange[0].is_half_turn() &&
         !exchange[1].is_half_turn() && exchange[2] == exchange[0].inverse() &&
         exchange[3] == exchange[1].inverse();
}

}  // namespace

Slicing::Slicing(const Puzzle& puzzle)
    : has_middles_(puzzle.has(kHalves)), ends_(1), buckets_(kBuckets) {
  add_part({});
  for (const Move move : moves_in(moves_on(kRL) & puzzle.moves)) {
    turns_.push_back(add_part({move}));
    if (!move.is_outer()) slices_.push_back(turns_.back());
  }
  add_exchanges();
  const size_t simple = simple_exchanges_.size();
  ends_.reserve(1 + slices_.size() * (exchanges_.size() + simple * turns_.size() * simple));
  for (const PartNumber slice : slices_) {
    const Unreduced sliced = left_to_reduce(Cube::solved()).after(parts_[slice]);
    for (const PartNumber exchange : exchanges_) {
      add_end(sliced.after(parts_[exchange]), {slice, exchange});
    }
    for (const PartNumber first : simple_exchanges_) {
      for (const PartNumber turn : turns_) {
        const Unreduced turned = sliced.after(parts_[first]).after(parts_[turn]);
        for (const PartNumber second : simple_exchanges_) {
          add_end(turned.after(parts_[second]), {slice, first, turn, second});
        }
      }
    }
  }
}

Slicing::Unreduced Slicing::left_to_reduce(const Cube& cube) const {
  if (has_middles_) return {places_by_middles(cube), cube[kXCentres]};
  Slots twins = places_by_twins(cube);
  for (int slot = 0; slot < kSlots; ++slot) twins[slot] ^= 1;
  return {twins, cube[kXCentres]};
}

Slicing::PartNumber Slicing::add_part(const Moves& moves) {
  const Shuffle effect = effect_of(moves);
  parts_.push_back({moves, effect[kWings], inverted(effect[has_middles_ ? kHalves : kWings]),
                    effect[kXCentres]});
  return static_cast<PartNumber>(parts_.size() - 1);
}

void Slicing::add_exchanges() {
  std::vector<Moves> commutators;
  for (int length = 1; length <= kLongestExchange; ++length) {
    for_each_outer_word(length, [&](const Moves& word) {
      if (!is_exchange(word)) return;
      exchanges_.push_back(add_part(word));
      if (is_simple(word)) simple_exchanges_.push_back(exchanges_.back());
      if (is_commutator_of_sides(word)) commutators.push_back(word);
    });
  }
  // One takes an edge out, and the other puts it back flipped.
  for (const PartNumber simple : simple_exchanges_) {
    for (const Moves& commutator : commutators) {
      exchanges_.push_back(add_part(joined({parts_[simple].moves, commutator})));
      exchanges_.push_back(add_part(joined({commutator, parts_[simple].moves})));
    }
  }
}

void Slicing::add_end(const Unreduced& position, const std::array<PartNumber, 4>& parts) {
  const uint64_t hash = position.hash();
  uint32_t& first = buckets_[hash % kBuckets];
  ends_.push_back({parts, static_cast<uint32_t>(hash >> 32), first});
  first = ends_.size() - 1;
}

size_t Slicing::list_cores(const Cube& cube, const OnCore& on_core) const {
  const Unreduced start = left_to_reduce(cube);
  for (const PartNumber slice : slices_) {
    const Unreduced sliced = start.after(parts_[slice]);
    look_up(sliced, {slice}, on_core);
    for (const PartNumber exchange : simple_exchanges_) {
      const Unreduced exchanged = sliced.after(parts_[exchange]);
      for (const PartNumber turn : turns_) {
        look_up(exchanged.after(parts_[turn]), {slice, exchange, turn}, on_core);
      }
    }
  }
  return slices_.size() * simple_exchanges_.size() * turns_.size();
}

void Slicing::look_up(const Unreduced& position, const std::array<PartNumber, 3>& beginning,
                      const OnCore& on_core) const {
  const uint64_t hash = position.hash();
  Moves core;
  for (uint32_t at = buckets_[hash % kBuckets]; at != 0; at = ends_[at].next) {
    if (ends_[at].check != hash >> 32) continue;
    core.clear();
    for (const PartNumber part : beginning) {
      for (const Move move : parts_[part].moves) core.push_back(move);
    }
    for (const PartNumber part : std::views::reverse(ends_[at].parts)) {
      for (const Move move : std::views::reverse(parts_[part].moves))
        core.push_back(move.inverse());
    }
    on_core(core, Pieces::of(effect_of(core)));
  }
}

}  // namespace shortcube
