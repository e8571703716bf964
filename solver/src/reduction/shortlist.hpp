// The most promising ways to choose 12 of the 24 slots, stored so that one operation tests a vector
// of them.
//
// A cube with twelve pairs of pieces can start from half of the 4,096 choices of one slot in each
// pair: the even ones. A choice is as good as its complement, which leaves 1,024. Asking which few
// of the shortlist fit the cube is quicker than looking those up.
//
//   key      0 1 2 3 ...
//   slot 4   1 0 1 0     if slots 4 and 9 hold a pair,
//   slot 9   0 0 1 1     only keys 0 and 3 can fit: the exclusive or of the two rows
//
// No key has the last slot, so one that fits has that slot's partner. There is a list for each
// partner, with the half of the keys that have it.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "cube/slots.hpp"
#include "platform/lanes.hpp"
#include "search/stage_tables.hpp"

namespace shortcube {

class Shortlist {
 public:
  // The least remote values of a reading whose keys choose 12 of the 24 slots.
  static Shortlist of(const StageTables& tables, int reading, TableStore& store);

  // The best first. Each key has a bit for each chosen slot, and none for the last slot.
  using MakeKeys = std::function<std::vector<uint32_t>()>;
  Shortlist(const std::string& name, Fingerprint fingerprint, const MakeKeys& make_keys,
            TableStore& store);

  // How much of the list a cube deserves.
  static double share_for(const Starts& starts) {
    constexpr double kMeanShare = 0.06;  // for a cube of mean worth
    return std::min(1.0, kMeanShare * std::sqrt(starts.worth));
  }

  // `pairs` lists the slots two by two. A key fits if it has one slot of each pair, and that is
  // the pair's first an even number of times.
  // Only about the first `share` of the list is read, in whole blocks.
  template <class OnKey>
  void for_each_fit(const Slots& pairs, double share, OnKey on_key) const {
    const int place_of_last =
        __builtin_ctz(slots_where(pairs, [](uint8_t slot) { return slot == kLists; }));
    const auto blocks = std::max<size_t>(
        1, static_cast<size_t>(std::rint(share * static_cast<double>(blocks_in_list_))));
    for (const Block& block : blocks_.subspan(pairs[place_of_last ^ 1] * blocks_in_list_, blocks)) {
      const auto fits = std::bit_cast<std::array<uint64_t, kBlockKeys / 64>>(block.fits(pairs));
      uint32_t words = 0;
#pragma GCC unroll 4
      for (size_t word = 0; word < fits.size(); ++word) words |= uint32_t{fits[word] != 0} << word;
      for (; words != 0; words &= words - 1) {
        const size_t word = std::countr_zero(words);
        for (uint64_t bits = fits[word]; bits != 0; bits &= bits - 1) {
          on_key(block.keys[word * 64 + std::countr_zero(bits)]);
        }
      }
    }
  }

 private:
  static constexpr int kLists = kSlots - 1;
  static constexpr int kBlockWords = 8;
  static constexpr int kVectors = kBlockWords / kLanes;
  static constexpr size_t kBlockKeys = size_t{kBlockWords} * 32;
  using Bits = std::array<uint32_t, kBlockWords>;  // one for each key of a block

  struct alignas(64) Block {
    std::array<Bits, kSlots> chosen{};
    std::array<uint32_t, kBlockKeys> keys{};

    Bits fits(const Slots& pairs) const {
      std::array<Words, kVectors> split;
      split.fill(~Words{});
      std::array<Words, kVectors> odd{};
#pragma GCC unroll 12
      for (int pair = 0; pair < kSlots; pair += 2) {
#pragma GCC unroll 8
        for (size_t part = 0; part < kVectors; ++part) {
          const Words first = load(&chosen[pairs[pair]][part * kLanes]);
          split[part] &= first ^ load(&chosen[pairs[pair + 1]][part * kLanes]);
          odd[part] ^= first;
        }
      }
      Bits result;
#pragma GCC unroll 8
      for (size_t part = 0; part < kVectors; ++part) {
        store(&result[part * kLanes], split[part] & ~odd[part]);
      }
      return result;
    }
  };

  static std::vector<Block> blocks_of(std::span<const uint32_t> keys);

  std::span<const Block> blocks_;  // one list after another
  size_t blocks_in_list_;
};

}  // namespace shortcube
