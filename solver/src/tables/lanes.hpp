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

// table[indexes[lane]] in each lane. AVX2's gather is no faster, and on Intel processors with the
// microcode against Downfall it is several times slower.
template <class Entry>
Words gather(const Entry* table, const uint32_t* indexes) {
  return Words{table[indexes[0]], table[indexes[1]], table[indexes[2]], table[indexes[3]],
               table[indexes[4]], table[indexes[5]], table[indexes[6]], table[indexes[7]]};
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
