// An open-addressed hash table from keys to numbers, as a plain array that can live in a file.
#pragma once

#include <cstdint>
#include <span>

#include "platform/random.hpp"

namespace shortcube {

struct Keyed {
  static constexpr uint32_t kNone = ~0U;

  uint32_t key = 0;
  uint32_t number = kNone;
};

inline size_t first_place(std::span<const Keyed> table, uint32_t key) {
  return (mixed(key) >> 32) * table.size() >> 32;
}

// Where the key is, or where it would go.
inline size_t place_of(std::span<const Keyed> table, uint32_t key) {
  // Several times what a half-full table ever needs. A damaged one may have no empty place.
  constexpr size_t kMostProbes = 512;
  size_t place = first_place(table, key);
  for (size_t probes = 1; probes < kMostProbes; ++probes) {
    if (table[place].key == key || table[place].number == Keyed::kNone) break;
    if (++place == table.size()) place = 0;
  }
  return place;
}

}  // namespace shortcube
