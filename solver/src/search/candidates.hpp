// A batch of positions that compete for the next level, held column by column so that they are
// scored a vector at a time and their trips to memory overlap.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "search/stage_tables.hpp"

namespace shortcube {

struct Candidates {
  static constexpr size_t kEnough = 512;  // a batch is scored once it has this many
  static constexpr size_t kAhead = 40;    // places between a prefetch and its read
  // The parent that fills a batch adds all its children, and the last vector may be part full.
  static constexpr size_t kRoom = kEnough + padded(kMoves) + kMostLanes + kAhead;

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
