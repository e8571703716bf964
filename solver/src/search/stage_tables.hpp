// All that is generated from one stage's description.
#pragma once

#include <vector>

#include "search/node.hpp"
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
  // Throws std::logic_error if the stage passes a limit of the search, or its weights were fitted
  // for something else.
  StageTables(Stage description, TableStore& store);

  Stage stage;
  std::vector<Numbering> numberings;  // one for each reading
  NodeLayout layout;
  std::vector<BoundLookup> lookups;  // the sieve's come first
  Choose choose;
};

}  // namespace shortcube
