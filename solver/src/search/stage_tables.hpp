// All that is generated from one stage's description.
#pragma once

#include <vector>

#include "search/distance_model.hpp"
#include "search/stage.hpp"
#include "tables/pair_table.hpp"

namespace shortcube {

struct BoundLookup {
  RemotenessTable table;
  int row;
  int column;  // the row again, for a table over one reading

  uint8_t at(const Keys& numbers) const {
    return table.entry(table.index(numbers[row], numbers[column]));
  }
};

struct StageTables {
  StageTables(Stage description, const StageTuning& tuned, const DistanceModel& fitted,
              TableStore& store);

  Stage stage;
  StageTuning tuning;
  DistanceModel model;
  std::vector<Numbering> numberings;  // one for each reading
  std::vector<BoundLookup> lookups;   // the sieve's come first
  Shortlist shortlist;
};

}  // namespace shortcube
