// For each distance, a Bloom filter holds the hashes of the positions within it. Symmetric
// positions share a hash, so the 5x5's largest filter has about 7 million keys rather than 330
// million.
#include "direct/near_solved.hpp"

#include <bit>
#include <utility>

#include "cube/random.hpp"
#include "cube/symmetry.hpp"
#include "direct/move_order.hpp"

namespace shortcube {
namespace {

constexpr uint64_t kVersion = 1;  // raise it when the filters change

bool is_first_of_its_images(Move move) {
  for (int index = 0; index < kSymmetries; ++index) {
    if (Symmetry::at(index)(move).index < move.index) return false;
  }
  return true;
}

// Visits `cube` and every position up to `depth` moves on, with the moves that may follow it.
template <class Visit>
void walk(const MoveOrder& order, MoveOrder::Run run, const Cube& cube, int depth, Visit visit) {
  const MoveSet allowed = order.allowed_after(run);
  visit(cube, allowed);
  if (depth == 0) return;
  for (const Move move : moves_in(allowed)) {
    walk(order, order.after(run, move), moved(cube, move), depth - 1, visit);
  }
}

}  // namespace

NearSolved::NearSolved(TableStore& store, Puzzle puzzle)
    : puzzle_(std::move(puzzle)), hash_(store, puzzle_.kinds) {
  for (int distance = 0; distance <= kRadius; ++distance) {
    const int bits = puzzle_.filter_bits - 3 * (kRadius - distance);
    filter_starts_[distance + 1] = filter_starts_[distance] + (size_t{1} << bits);
  }
  const Fingerprint fingerprint =
      hash_.fingerprint().with(kVersion).with(filter_starts_.back()).with(puzzle_.layers);
  const std::string name = std::string("near-") + puzzle_.name;
  filters_ = store.get<uint64_t>(name, fingerprint, [this] { return make_filters(); });
}

// All of a key's bits are in one word, so that a look-up is one read.
inline NearSolved::Probe NearSolved::probe_for(uint64_t hash, int distance) const {
  const size_t words = filter_starts_[distance + 1] - filter_starts_[distance];
  const auto bit = [hash](int field) { return uint64_t{1} << (hash >> (8 + 6 * field) & 63); };
  return {filter_starts_[distance] + ((hash >> 32) * words >> 32),
          bit(0) | bit(1) | bit(2) | bit(3)};
}

MoveSet NearSolved::moves_to_within(int distance, const Cube& cube, MoveSet moves) const {
  const ChildHashes hashes = hash_.around(cube);
  MoveSet passed = 0;
  for (; moves != 0; moves &= moves - 1) {  // no branch on the filter, so that its reads overlap
    const int move = std::countr_zero(moves);
    const Probe probe = probe_for(hashes[move], distance);
    passed |= MoveSet{(filters_[probe.word] & probe.bits) == probe.bits} << move;
  }
  return passed;
}

std::vector<uint64_t> NearSolved::make_filters() const {
  std::vector<uint64_t> filters(filter_starts_.back());
  const MoveOrder order(kAllMoves, puzzle_.layers);
  for (int distance = 0; distance <= kRadius; ++distance) {
    const auto add_with_children = [&](const Cube& cube, MoveSet moves) {
      const ChildHashes hashes = hash_.around(cube);
      for (moves |= MoveSet{1} << kMoves; moves != 0; moves &= moves - 1) {
        const Probe probe = probe_for(hashes[std::countr_zero(moves)], distance);
        filters[probe.word] |= probe.bits;
      }
    };
    add_with_children(Cube::solved(), distance > 0 ? kAllMoves : 0);
    if (distance < 2) continue;
    for (const Move first : moves_in(order.allowed_after({}))) {
      if (!is_first_of_its_images(first)) continue;
      walk(order, {}, moved(Cube::solved(), first), distance - 2, add_with_children);
    }
  }
  return filters;
}

}  // namespace shortcube
