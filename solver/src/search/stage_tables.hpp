// All that is generated from one stage's description.
#pragma once

#include <optional>
#include <vector>

#include "search/level.hpp"
#include "search/promise.hpp"
#include "tables/child_remoteness.hpp"
#include "tables/pair_table.hpp"

namespace shortcube {

struct BoundLookup {
  RemotenessTable table;
  int row;
  int column;  // the row again, for a table over one reading

  uint32_t index_of(const Keys& numbers) const {
    return table.index(numbers[row], numbers[column]);
  }
  uint8_t at(const Keys& numbers) const { return table.entry(index_of(numbers)); }
};

struct StageTables {
  // Throws std::logic_error if the stage passes a limit of the search, or its weights were fitted
  // for something else.
  StageTables(Stage description, TableStore& store);

  // Of a level: nodes whose first numbers are of one class lie together.
  size_t bucket_of(const Node& node) const {
    return (layout.number_of(node, 0) >> stage.space.group.bits) % Level::kMostBuckets;
  }

  Stage stage;
  std::vector<Numbering> numberings;  // one for each reading
  NodeLayout layout;
  std::vector<BoundLookup> lookups;  // the sieve's come first
  // By look-up of the sieve: for those that are over one reading.
  std::vector<std::optional<ChildRemoteness>> of_children;
  // By reading: whether the sieve needs the numbers of all children.
  std::array<bool, kMostReadings> is_sifted{};
  Choose choose;
  std::optional<Promise> promise;
};

}  // namespace shortcube
