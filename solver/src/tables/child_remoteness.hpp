// What a table over one coordinate says about all the children of a value, in a cache line or two.
// A sieve that reads this needs neither the children's numbers nor a look-up for each.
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
  static constexpr size_t kPart = sizeof(Slots);  // of a row: as much as is shuffled at once
  struct alignas(64) Row : std::array<uint8_t, Branches::kMost> {};

  ChildRemoteness(const Space& space, const Numbering& numbering, const RemotenessTable& table,
                  TableStore& store);

  // As the representative of the number's class sees them.
  const uint8_t* row_of(uint32_t number) const {
    return &rows_[at_most(number >> code_bits_, last_class_) * parts_ * kPart];
  }

  void read(uint32_t number, Row& row) const {
    const uint8_t* of_class = row_of(number);
    const View& view = views_[number & ((1U << code_bits_) - 1)];
    if (parts_ == 1) return pick_bytes(of_class, view.picks.data(), row.data());
    if (parts_ > 2) return read_many_parts(of_class, view, row);
    for (const size_t first : {size_t{0}, kPart}) {
      pick_bytes(of_class, &view.picks[first], &row[first]);
      take_from_part(1, of_class, view, first, row);
    }
  }

 private:
  // Where a number with one symmetry code finds each of its branches in the class's row.
  struct View {
    Row picks{};
    std::array<Row, sizeof(Row) / kPart> is_in_part{};
  };

  // Overwrites those of the branches from `first` on that the class has in this part of its row.
  [[gnu::always_inline]] static void take_from_part(size_t part, const uint8_t* of_class,
                                                    const View& view, size_t first, Row& row) {
    Slots picks;
    pick_bytes(of_class + part * kPart, &view.picks[first], picks.data());
    for (size_t at = 0; at < kPart; at += sizeof(ByteLanes)) {
      const ByteLanes is_here = load(&view.is_in_part[part][first + at]);
      store(&row[first + at], (load(&row[first + at]) & ~is_here) | (load(&picks[at]) & is_here));
    }
  }
  void read_many_parts(const uint8_t* of_class, const View& view, Row& row) const;

  int code_bits_;
  uint32_t last_class_;
  size_t parts_;
  std::vector<View> views_;
  std::span<const uint8_t> rows_;
};

}  // namespace shortcube
