#include "solve/table_sets.hpp"

#include <cmath>

#include "solve/sizes.hpp"
#include "whole/tables.hpp"

namespace shortcube {

TEST(every_puzzle_has_a_size_whose_tables_are_as_large_as_declared) {
  CHECK_EQ(Size::all().size(), Puzzle::all().size());
  for (const Puzzle& puzzle : Puzzle::all()) {
    if (puzzle.is_large()) continue;  // only the slow tests make their tables
    const Method method = Size::of(puzzle).method();
    TableStore store(tables(), TableStore::Mode::kRead);
    double before = 0;
    for (const TableSet& set : table_sets(method)) {
      set.open(store);
      double megabytes = 0;
      for (const Bytes file : store.mappings()) megabytes += static_cast<double>(file.size()) / 1e6;
      const auto said = [&](auto size) { return set.reader + ": " + std::to_string(size); };
      CHECK_EQ(said(std::lround(megabytes - before)), said(set.megabytes));
      before = megabytes;
    }
  }
}

}  // namespace shortcube
