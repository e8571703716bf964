// Eight numbers at a time. Arithmetic is written as for one number; the few operations that need
// AVX2 by name are here, each beside a portable twin that gives the same bits.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#ifdef __AVX2__
#include <immintrin.h>
#else
#pragma GCC diagnostic ignored "-Wpsabi"  // no vector crosses the library's boundary
#endif

namespace shortcube {

constexpr int kLanes = 8;
using Words = uint32_t __attribute__((vector_size(32)));
using Floats = float __attribute__((vector_size(32)));
using Ints = int32_t __attribute__((vector_size(32)));

template <class Count>
constexpr Count padded_to_lanes(Count count) {
  return (count + kLanes - 1) / kLanes * kLanes;
}

template <class Number>
auto load(const Number* from) {
  std::conditional_t<std::is_same_v<Number, float>, Floats, Words> lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

inline void store(uint32_t* to, Words lanes) { std::memcpy(to, &lanes, sizeof lanes); }
inline void store(float* to, Floats lanes) { std::memcpy(to, &lanes, sizeof lanes); }

inline Floats to_floats(Words lanes) {
  return __builtin_convertvector(reinterpret_cast<Ints>(lanes), Floats);
}

inline Words at_most(Words lanes, uint32_t limit) {
  const Words limits = Words{} + limit;
  return lanes < limits ? lanes : limits;
}

inline uint32_t at_most(uint32_t number, uint32_t limit) { return number < limit ? number : limit; }

inline Floats larger(Floats a, Floats b) { return a > b ? a : b; }

// table[index] in each lane. Up to three bytes past an entry are read, and ignored.
template <class Entry>
Words gather(const Entry* table, Words index) {
#ifdef __AVX2__
  const __m256i words = _mm256_i32gather_epi32(reinterpret_cast<const int*>(table),
                                               reinterpret_cast<__m256i>(index), sizeof(Entry));
  return reinterpret_cast<Words>(words) & static_cast<Entry>(~0U);
#else
  return Words{table[index[0]], table[index[1]], table[index[2]], table[index[3]],
               table[index[4]], table[index[5]], table[index[6]], table[index[7]]};
#endif
}

// One bit for each lane in which a comparison held.
inline uint32_t bits_of(Ints comparison) {
#ifdef __AVX2__
  return _mm256_movemask_ps(reinterpret_cast<__m256>(comparison));
#else
  uint32_t bits = 0;
  for (int lane = 0; lane < kLanes; ++lane) bits |= comparison[lane] & 1U << lane;
  return bits;
#endif
}

}  // namespace shortcube
