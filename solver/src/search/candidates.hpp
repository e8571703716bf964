// A batch of positions that compete for the next level, held column by column so that they are
// scored a vector at a time and their trips to memory overlap.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "platform/random.hpp"
#include "search/stage_tables.hpp"

namespace shortcube {

struct Candidates {
  static constexpr size_t kEnough = 512;  // a batch is scored once it has this many
  static constexpr size_t kAhead = 40;    // places between a prefetch and its read
  // The parent that fills a batch adds all its children, and the last vector may be part full.
  static constexpr size_t kRoom = kEnough + padded(kMoves) + kMostLanes + kAhead;

  template <class Value>
  using Column = std::array<Value, kRoom>;

  // A parent, or a cube of the pool in one frame.
  struct Source {
    uint32_t from;  // see Link
    float trails;
    Keys numbers;  // of a parent
    Run run;
  };

  size_t size = 0;
  size_t source_count = 0;
  bool are_starts = false;  // rather than children
  Column<Source> sources;
  Column<uint32_t> source;
  Column<uint8_t> branch;  // or Link::kStart
  Column<float> parent_distance;
  Column<float> bonus;  // for its trails
  // Until score(), a start's are its keys, and a child's are its parent's.
  std::array<Column<uint32_t>, kMostReadings> numbers;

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

 private:
  void number_starts(const StageTables& tables);
  void number_children(const StageTables& tables);
  void look_up(const BoundLookup& lookup, uint32_t* values) const;
};

}  // namespace shortcube
