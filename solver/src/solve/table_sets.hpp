// The tables that a size has, in sets: who reads each, how large it is, and when it is opened.
// Making tables, asking whether they are ready and planning memory all go by this list.
//
// A stage's tables follow from its description. Any other new table needs a row in table_sets.cpp.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "search/method.hpp"

namespace shortcube {

enum class Need {
  kAlways,      // opened at once; without them there is only the fallback
  kNearSolved,  // opened when first used; without them only that search is left out
  kNearTarget,  // likewise, and only for targets whose centres are mixed
};

struct TableSet {
  std::string reader;
  size_t megabytes;
  Need need;
  std::function<void(TableStore&)> open;  // maps or makes them; several can run at once
};

// The method must outlive them.
std::vector<TableSet> table_sets(const Method& method);

size_t megabytes_of_tables(const Method& method);

}  // namespace shortcube
