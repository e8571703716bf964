// A batch of positions that compete for the next level, held column by column so that they are
// scored eight at a time and their trips to memory overlap.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "search/node.hpp"

namespace shortcube {

struct Candidates {
  static constexpr size_t kEnough = 512;                  // for a batch
  static constexpr size_t kAhead = 40;                    // of a read, its prefetch
  static constexpr size_t kRoom = kEnough + 72 + kAhead;  // one parent's children may follow
  static constexpr float kNoParent = 1e6;

  template <class Value>
  using Column = std::array<Value, kRoom>;

  size_t size = 0;
  std::array<Column<uint32_t>, kMostReadings> numbers;
  Column<float> parent_distance;
  Column<Trail> trail;
  Column<Run> run;

  // Filled in by score().
  std::array<Column<uint32_t>, kMostLookups> remoteness;
  Column<uint32_t> any_remoteness;  // zero at the goal
  Column<float> distance;
  Column<float> rank;  // the lowest are kept

  void score(const StageTables& tables);
  uint64_t hash_at(size_t place, size_t readings) const {
    uint64_t hash = 0;
    for (size_t reading = 0; reading < readings; ++reading)
      hash = mixed(hash + 1) + numbers[reading][place];
    return mixed(hash);
  }
};

}  // namespace shortcube
