// Seeded numbers that are the same on every machine.
#pragma once

#include <cstdint>

namespace shortcube {

// The finaliser of SplitMix64 (Steele, Lea and Flood): each bit of the input stirs all the output.
constexpr uint64_t mixed(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

// A hash of three words, for a loop that has to wait for it. Their parts are made side by side.
constexpr uint64_t quickly_mixed(uint64_t first, uint64_t second, uint64_t third) {
  const auto folded = [](uint64_t word, uint64_t factor) {
    const __uint128_t product = __uint128_t{word} * factor;
    return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
  };
  return folded(first, 0xBF58476D1CE4E5B9) + folded(second, 0x94D049BB133111EB) +
         folded(third, 0x9E3779B97F4A7C15);
}

class Random {
 public:
  explicit Random(uint64_t seed) : state_(mixed(seed)) {}

  uint64_t next() { return mixed(state_ += 0x9E3779B97F4A7C15); }
  uint32_t below(uint64_t bound) { return static_cast<uint32_t>((next() >> 32) * bound >> 32); }
  float fraction() { return static_cast<float>(next() >> 40) * 0x1p-24F; }

 private:
  uint64_t state_;
};

}  // namespace shortcube
