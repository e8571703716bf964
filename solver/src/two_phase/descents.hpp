// For positions near phase 1's goal: which moves lead nearer.
//
// Most nodes of the search have no move to spare, and only one or two of their 15 children are of
// use. This names those in one trip to memory, where the distance table would take 15.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "tables/pair_table.hpp"

namespace shortcube {

class Descents {
 public:
  static constexpr int kFarthest = 8;  // one more would take seven times the memory
  static constexpr int kMoveCount = 18;

  Descents(const Space& space, const Numbering& rows, const Numbering& columns,
           const DistanceTable& distances, TableStore& store);

  // Both take the index, in the distance table, of a position 1 to kFarthest moves away.
  void prefetch(uint32_t index) const { prefetch_line(&entries_[bucket_of(index)]); }

  // A bit for each branch. None for the few positions that found their bucket full.
  uint32_t branches(uint32_t index, uint32_t row) const {
    const uint32_t* bucket = &entries_[bucket_of(index)];
    uint32_t matches = 0;
    for (int first = 0; first < kBucket; first += kLanes) {
      matches |= bits_of(load(bucket + first) >> kMoveCount == mark_of(index)) << first;
    }
    if (matches == 0) return 0;
    const uint32_t of_class = bucket[__builtin_ctz(matches)];
    const Branches& seen = seen_from_code_[row % seen_from_code_.size()];
    return seen[0][of_class % 64] | seen[1][(of_class >> 6) % 64] | seen[2][(of_class >> 12) % 64];
  }

 private:
  // A hash table. An index is scrambled, one to one, and cut in two: the high bits choose a bucket,
  // and the low bits, its mark, tell it from the bucket's other entries. An entry is the mark, and
  // below it a bit for each branch that descends from the representative of the row's class.
  static constexpr int kBucket = 8;
  static constexpr int kIndexBits = 28;
  static constexpr int kMarkBits = 7;
  static uint32_t scrambled(uint32_t index) { return index * 0x9E3779BU % (1U << kIndexBits); }
  static uint32_t bucket_of(uint32_t index) { return (scrambled(index) >> kMarkBits) * kBucket; }
  static uint32_t mark_of(uint32_t index) { return scrambled(index) % (1U << kMarkBits); }

  static std::vector<uint32_t> all_entries(const Numbering& rows, const Numbering& columns,
                                           const DistanceTable& distances);

  // Turns the class's branches into those of the row with this symmetry code, six bits at a time.
  using Branches = std::array<std::array<uint32_t, 64>, kMoveCount / 6>;
  std::array<Branches, 16> seen_from_code_{};
  std::span<const uint32_t> entries_;
};

}  // namespace shortcube
