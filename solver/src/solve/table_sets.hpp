// The tables that a size has, in sets: who reads each, how large it is, and when it is opened.
// Making and opening tables, asking whether they are ready and planning memory go by this list.
//
// A stage's tables follow from its description. Any other new table needs a Need of its own, and a
// row in table_sets.cpp.
#pragma once

#include <any>
#include <functional>
#include <string>
#include <vector>

#include "search/method.hpp"

namespace shortcube {

// When a set is opened. Without those that are always needed there is only the fallback. Each of
// the others is opened when a search first asks for it, and without it only that search is left
// out.
enum class Need { kAlways, kNearSolved, kNearTarget, kLastEdges };

struct TableSet {
  std::string reader;
  size_t megabytes;
  Need need;
  // Maps or makes them, and gives a shared pointer to what reads them. Several can run at once.
  std::function<std::any(TableStore&)> open;
};

// The method must outlive them.
std::vector<TableSet> table_sets(const Method& method);

size_t megabytes_of_tables(const Method& method);

}  // namespace shortcube
