// A byte for each of the 24 slots of one kind of piece, padded to fill a vector register.
#pragma once

#include <array>
#include <cstdint>

#ifdef __AVX2__
#include <immintrin.h>
#endif

#include "cube/geometry.hpp"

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
#ifdef __AVX2__
  const auto* halves = reinterpret_cast<const __m128i*>(values.data());
  const __m256i index = _mm256_load_si256(reinterpret_cast<const __m256i*>(picks.data()));
  const __m256i low = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(halves[0]), index);
  const __m256i high = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(halves[1]), index);
  _mm256_store_si256(reinterpret_cast<__m256i*>(result.data()),
                     _mm256_blendv_epi8(low, high, _mm256_slli_epi16(index, 3)));
#else
  for (size_t slot = 0; slot < result.size(); ++slot) result[slot] = values[picks[slot]];
#endif
  return result;
}

// One bit for each slot whose content passes the test.
template <class Test>
uint32_t slots_where(const Slots& slots, Test test) {
  Slots passed;
  for (size_t slot = 0; slot < slots.size(); ++slot) passed[slot] = test(slots[slot]) ? 0xFF : 0;
  uint32_t mask = 0;
#ifdef __AVX2__
  mask = _mm256_movemask_epi8(_mm256_load_si256(reinterpret_cast<const __m256i*>(passed.data())));
#else
  for (int slot = 0; slot < kSlots; ++slot) mask |= passed[slot] != 0 ? 1U << slot : 0;
#endif
  return mask & ((1U << kSlots) - 1);
}

// The inverse of a permutation: the slot that holds each piece.
inline Slots inverted(const Slots& permutation) {
  Slots places = Slots::identity();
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
