// Tables over two coordinates, reduced by symmetry.
//
// To look a pair up, undo the symmetry in the first number's code on both. The first then
// represents its class, which picks the row, and the second picks the column.
#pragma once

#include <cstdint>
#include <span>

#include "platform/prefetch.hpp"
#include "tables/numbering.hpp"

namespace shortcube {

struct PairLayout {
  int bits;  // of a symmetry code
  uint32_t row_length;
  uint32_t column_mask;  // 0 for a table over one coordinate
  uint32_t size;

  PairLayout(SymmetryGroup group, const Numbering& rows, const Numbering* columns)
      : bits(group.bits),
        row_length(columns != nullptr ? columns->size() : 1),
        column_mask(columns != nullptr ? ~0U : 0),
        size(checked_size(rows.class_count(), row_length)) {}

  // Throws std::logic_error if an index would not fit in 32 bits.
  static uint32_t checked_size(uint64_t rows, uint64_t columns);

  template <class Number>
  Number index(Number row, Number column) const {
    const Number code = row & ((1U << bits) - 1);
    return (row >> bits) * row_length + (without_symmetry(column, code) & column_mask);
  }
};

// How unlikely a random walk is to reach the goal, if each step survives with chance `damping`,
// on a log scale: 0 at the goal alone, 255 when hopeless. Unlike a distance, this tells a
// position with many short solutions from one with a single one.
class RemotenessTable {
 public:
  // `columns` may be null.
  RemotenessTable(const Space& space, const Numbering& rows, const Numbering* columns,
                  float damping, TableStore& store);

  Fingerprint fingerprint() const { return fingerprint_; }

  size_t size() const { return layout_.size; }

  // For one pair of numbers or for lanes of them. Stays in the table whatever they are.
  template <class Number>
  Number index(Number row, Number column) const {
    return at_most(layout_.index(row, column), layout_.size - 1);
  }
  void prefetch(uint32_t index) const { prefetch_line(entries_ + index); }
  const uint8_t* address_of(uint32_t index) const { return entries_ + index; }
  uint8_t entry(uint32_t index) const { return entries_[index]; }
  Words entries(const uint32_t* indexes) const { return gather(entries_, indexes); }

 private:
  PairLayout layout_;
  Fingerprint fingerprint_;
  const uint8_t* entries_;
};

// Exact distances to the goal, up to 15, two to a byte.
class DistanceTable {
 public:
  DistanceTable(const Space& space, const Numbering& rows, const Numbering& columns,
                TableStore& store);

  size_t size() const { return layout_.size; }

  template <class Number>
  Number index(Number row, Number column) const {
    return at_most(layout_.index(row, column), layout_.size - 1);
  }
  void prefetch(uint32_t index) const { prefetch_line(entries_ + index / 2); }
  int entry(uint32_t index) const { return entries_[index / 2] >> (index % 2 * 4) & 15; }
  int at(uint32_t row, uint32_t column) const { return entry(index(row, column)); }

 private:
  PairLayout layout_;
  const uint8_t* entries_;
};

}  // namespace shortcube
