// Several numbers at a time: eight with AVX2, and four with SSE2 or NEON. Each number is in one
// *lane* of a vector. Arithmetic is written as for one number, and gives the same bits everywhere.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace shortcube {

#ifdef __AVX2__
constexpr int kLanes = 8;
#else
constexpr int kLanes = 4;
#endif

using Words = uint32_t __attribute__((vector_size(4 * kLanes)));
using Floats = float __attribute__((vector_size(4 * kLanes)));
using Ints = int32_t __attribute__((vector_size(4 * kLanes)));
using ByteLanes = int8_t __attribute__((vector_size(4 * kLanes)));

// Rows are padded for the widest vector, so that every machine reads the same table files.
constexpr int kMostLanes = 8;

template <class Count>
constexpr Count padded(Count count) {
  return (count + kMostLanes - 1) / kMostLanes * kMostLanes;
}

template <class Number>
auto load(const Number* from) {
  using Whole = std::conditional_t<sizeof(Number) == 1, ByteLanes, Words>;
  std::conditional_t<std::is_same_v<Number, float>, Floats, Whole> lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

inline void store(uint32_t* to, Words lanes) { std::memcpy(to, &lanes, sizeof lanes); }
inline void store(float* to, Floats lanes) { std::memcpy(to, &lanes, sizeof lanes); }
inline void store(int8_t* to, ByteLanes lanes) { std::memcpy(to, &lanes, sizeof lanes); }
inline void store(uint8_t* to, ByteLanes lanes) { std::memcpy(to, &lanes, sizeof lanes); }

// `of_lane(lane)` in each lane.
template <class OfLane>
Words words_from(OfLane of_lane) {
  return [&]<size_t... kLane>(std::index_sequence<kLane...>) { return Words{of_lane(kLane)...}; }
  (std::make_index_sequence<kLanes>());
}

inline Words widened(const uint8_t* bytes) {
#ifdef __AVX2__
  return reinterpret_cast<Words>(_mm256_cvtepu8_epi32(_mm_loadu_si64(bytes)));
#else
  return words_from([=](size_t lane) -> uint32_t { return bytes[lane]; });
#endif
}

// All ones in each lane whose bit is set.
inline Words lanes_in(uint32_t bits) {
  return reinterpret_cast<Words>((words_from([](size_t lane) { return 1U << lane; }) & bits) != 0);
}

inline Floats to_floats(Words lanes) {
  return __builtin_convertvector(reinterpret_cast<Ints>(lanes), Floats);
}

inline Words at_most(Words lanes, uint32_t limit) {
  const Words limits = Words{} + limit;
  return lanes < limits ? lanes : limits;
}

inline uint32_t at_most(uint32_t number, uint32_t limit) { return number < limit ? number : limit; }

inline Floats larger(Floats a, Floats b) { return a > b ? a : b; }

// table[indexes[lane]] in each lane. AVX2's own gather is no faster, and on Intel processors with
// the microcode against Downfall it is several times slower.
template <class Entry>
Words gather(const Entry* table, const uint32_t* indexes) {
  return words_from([=](size_t lane) -> uint32_t { return table[indexes[lane]]; });
}

template <class Entry>
Words gather(const Entry* table, Words indexes) {
  return words_from([=](size_t lane) -> uint32_t { return table[indexes[lane]]; });
}

// Writes the places of the set bits, lowest first, with no branch to mispredict. Returns their
// number, and may write eight bytes past them. The places count from `from`, and stay below `to`.
inline size_t write_places_of(uint64_t bits, size_t from, size_t to, uint8_t* places) {
  static constexpr auto kPlacesInByte = [] {
    std::array<uint64_t, 256> all{};
    for (size_t byte = 0; byte < all.size(); ++byte) {
      for (size_t bit = 8; bit-- > 0;) {
        if ((byte >> bit & 1) != 0) all[byte] = all[byte] << 8 | bit;
      }
    }
    return all;
  }();
  size_t count = 0;
  for (size_t first = from; first < to; first += 8, bits >>= 8) {
    const uint64_t eight = kPlacesInByte[bits & 255] + first * 0x0101010101010101;
    std::memcpy(places + count, &eight, sizeof eight);
    count += __builtin_popcount(bits & 255);
  }
  return count;
}

// Exchanges the lanes' places with the vectors', by swapping ever smaller blocks.
template <size_t kBlock = kLanes / 2>
[[gnu::always_inline]] inline void transpose(std::array<Words, kLanes>& square) {
  const auto swap_blocks =
      []<size_t... kLane>(Words & a, Words & b, std::index_sequence<kLane...>) {
    const Words was = a;
    a = __builtin_shufflevector(was, b, (kLane & kBlock ? kLanes + kLane - kBlock : kLane)...);
    b = __builtin_shufflevector(was, b, (kLane & kBlock ? kLanes + kLane : kLane + kBlock)...);
  };
#pragma GCC unroll 8
  for (size_t row = 0; row < kLanes; ++row) {
    if (row & kBlock)
      swap_blocks(square[row - kBlock], square[row], std::make_index_sequence<kLanes>());
  }
  if constexpr (kBlock > 1) transpose<kBlock / 2>(square);
}

// One bit for each lane in which a comparison held.
inline uint32_t bits_of(Ints comparison) {
#if defined(__AVX2__)
  return _mm256_movemask_ps(reinterpret_cast<__m256>(comparison));
#elif defined(__SSE2__)
  return _mm_movemask_ps(reinterpret_cast<__m128>(comparison));
#elif defined(__aarch64__)
  return vaddvq_s32(comparison & Ints{1, 2, 4, 8});
#else
  return (comparison[0] & 1) | (comparison[1] & 2) | (comparison[2] & 4) | (comparison[3] & 8);
#endif
}

inline uint32_t bits_of(ByteLanes comparison) {
#if defined(__AVX2__)
  return _mm256_movemask_epi8(reinterpret_cast<__m256i>(comparison));
#elif defined(__SSE2__)
  return _mm_movemask_epi8(reinterpret_cast<__m128i>(comparison));
#elif defined(__aarch64__)
  constexpr uint8x16_t kBits{1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
  const uint8x16_t bits = reinterpret_cast<uint8x16_t>(comparison) & kBits;
  return vaddv_u8(vget_low_u8(bits)) | vaddv_u8(vget_high_u8(bits)) << 8;
#else
  uint32_t bits = 0;
  for (size_t lane = 0; lane < sizeof comparison; ++lane) bits |= (comparison[lane] & 1U) << lane;
  return bits;
#endif
}

// result[i] = values[picks[i]], for 32 bytes each. All three start on a multiple of 32.
inline void pick_bytes(const uint8_t* values, const uint8_t* picks, uint8_t* result) {
#if defined(__AVX2__)
  const auto* halves = reinterpret_cast<const __m128i*>(values);
  const __m256i index = _mm256_load_si256(reinterpret_cast<const __m256i*>(picks));
  // A shuffle gives zero for a pick whose top bit is set, and else reads its low four bits.
  const __m256i low = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(halves[0]),
                                          _mm256_add_epi8(index, _mm256_set1_epi8(0x70)));
  const __m256i high = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(halves[1]),
                                           _mm256_add_epi8(index, _mm256_set1_epi8(-16)));
  _mm256_store_si256(reinterpret_cast<__m256i*>(result), _mm256_or_si256(low, high));
#elif defined(__aarch64__)
  const uint8x16x2_t table = vld1q_u8_x2(values);
  vst1q_u8(result, vqtbl2q_u8(table, vld1q_u8(picks)));
  vst1q_u8(result + 16, vqtbl2q_u8(table, vld1q_u8(picks + 16)));
#else
#pragma GCC unroll 32
  for (size_t byte = 0; byte < 32; ++byte) result[byte] = values[picks[byte]];
#endif
}

}  // namespace shortcube
