// A byte for each of the 24 slots of one kind of piece, padded to fill a vector register.
#pragma once

#include <array>
#include <cstdint>

#include "cube/geometry.hpp"
#include "platform/lanes.hpp"

namespace shortcube {

struct alignas(32) Slots : std::array<uint8_t, 32> {
  // Slot i holds i, and so does the padding.
  static constexpr Slots identity() {
    Slots slots{};
    for (size_t slot = 0; slot < slots.size(); ++slot) slots[slot] = static_cast<uint8_t>(slot);
    return slots;
  }
};

// result[i] = values[picks[i]]
inline Slots picked(const Slots& values, const Slots& picks) {
  Slots result;
  pick_bytes(values.data(), picks.data(), result.data());
  return result;
}

// One bit for each slot whose content passes the test.
template <class Test>
uint32_t slots_where(const Slots& slots, Test test) {
  Slots passed;
  for (size_t slot = 0; slot < slots.size(); ++slot) passed[slot] = test(slots[slot]) ? 0xFF : 0;
  uint32_t mask = 0;
#pragma GCC unroll 2
  for (size_t first = 0; first < passed.size(); first += sizeof(ByteLanes)) {
    mask |= bits_of(load(&passed[first])) << first;
  }
  return mask & ((1U << kSlots) - 1);
}

inline int count_alike(const Slots& one, const Slots& other) {
  uint32_t mask = 0;
#pragma GCC unroll 2
  for (size_t first = 0; first < one.size(); first += sizeof(ByteLanes)) {
    mask |= bits_of(ByteLanes(load(&one[first]) == load(&other[first]))) << first;
  }
  return __builtin_popcount(mask & ((1U << kSlots) - 1));
}

// The inverse of a permutation: the slot that holds each piece.
inline Slots inverted(const Slots& permutation) {
  Slots places = Slots::identity();
#pragma GCC unroll 24
  for (uint8_t slot = 0; slot < kSlots; ++slot) places[permutation[slot]] = slot;
  return places;
}

inline bool is_odd(const Slots& permutation) {
  bool odd = false;
  uint32_t seen = 0;
  for (int slot = 0; slot < kSlots; ++slot) {
    odd ^= __builtin_parity(seen >> permutation[slot]) != 0;
    seen |= 1U << permutation[slot];
  }
  return odd;
}

}  // namespace shortcube
