// Spreads a value outwards from the goal over all pairs of two coordinates.
//
// For one class of the first coordinate, a move reads one other row through a permutation of the
// columns. But for a symmetry, that permutation is the same for every row. So several rows are made
// at once, one in each lane, and the work stays in the cache if the columns are few.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "tables/pair_table.hpp"

namespace shortcube {

class Diffusion {
 public:
  // The value starts as 1 at the goal, where it stays, and 0 elsewhere.
  Diffusion(const Space& space, const Numbering& rows, const Numbering& columns);

  // Each value becomes `factor` times the mean of its neighbours'.
  void average(float factor);
  // Each value becomes half its largest neighbour's. Returns whether any changed.
  bool halve_largest();

  float at(uint32_t row_class, uint32_t column) const {
    return std::bit_cast<float>(uint32_t{row(row_class)[column / kChunk].values[column % kChunk]}
                                << 16);
  }

 private:
  static constexpr uint32_t kChunk = 16;
  struct alignas(32) Chunk {
    std::array<uint16_t, kChunk> values;  // the upper half of a float is precise enough
  };
  using Batch = std::array<uint32_t, kLanes>;  // classes of rows, no two of them neighbours

  const Chunk* row(uint32_t row_class) const { return &chunks_[row_class * chunks_per_row_]; }
  uint16_t& value(uint32_t row_number, uint32_t column);
  uint32_t neighbour(uint32_t row_class, int branch) const;

  void mark_goal(const Space& space, const Numbering& columns);
  void plan_batches();
  template <class Combine>
  bool sweep(Combine combine, float factor);
  void lay_out_neighbours(const Batch& batch, int branch, Words* pairs) const;
  bool write_rows(const Batch& batch, const Floats* columns, float factor);

  const Numbering& rows_;
  PairLayout layout_;
  int move_count_;
  size_t chunks_per_row_;
  std::vector<Chunk> chunks_;
  std::vector<Chunk> picks_;             // [code]: the bytes of a chunk, with that symmetry undone
  std::vector<uint32_t> moved_columns_;  // [branch][column], as places among the laid-out values
  std::vector<Batch> batches_;
};

}  // namespace shortcube
