// What a table over one coordinate says about all the children of a value, in one cache line. A
// sieve that reads this needs neither the children's numbers nor a look-up for each.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cube/slots.hpp"
#include "tables/pair_table.hpp"

namespace shortcube {

class ChildRemoteness {
 public:
  static constexpr size_t kHalfRow = sizeof(Slots);
  struct alignas(64) Row : std::array<uint8_t, 2 * kHalfRow> {};  // by branch

  ChildRemoteness(const Space& space, const Numbering& numbering, const RemotenessTable& table,
                  TableStore& store);

  // As the representative of the number's class sees them.
  const uint8_t* row_of(uint32_t number) const {
    return &rows_[at_most(number >> code_bits_, last_class_) * halves_ * kHalfRow];
  }

  void read(uint32_t number, Row& row) const {
    const uint8_t* of_class = row_of(number);
    const View& view = views_[number & ((1U << code_bits_) - 1)];
    if (halves_ == 1) return pick_bytes(of_class, view.picks.data(), row.data());
    for (const size_t half : {size_t{0}, kHalfRow}) {
      Slots from_first;
      Slots from_second;
      pick_bytes(of_class, &view.picks[half], from_first.data());
      pick_bytes(of_class + kHalfRow, &view.picks[half], from_second.data());
      for (size_t at = 0; at < kHalfRow; at += sizeof(ByteLanes)) {
        const ByteLanes second = load(&view.is_in_second_half[half + at]);
        store(&row[half + at],
              (load(&from_first[at]) & ~second) | (load(&from_second[at]) & second));
      }
    }
  }

 private:
  // Where a number with one symmetry code finds each of its branches in the class's row.
  struct View {
    Row picks{};
    Row is_in_second_half{};
  };

  int code_bits_;
  uint32_t last_class_;
  size_t halves_;
  std::vector<View> views_;
  std::span<const uint8_t> rows_;
};

}  // namespace shortcube
