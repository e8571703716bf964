// Solves a legal cube of one size within a budget: its method and the direct searches beside it, on
// pieces rather than text.
#pragma once

#include <optional>

#include "direct/short_search.hpp"
#include "solve/passes.hpp"

namespace shortcube {

// Whether the fallback, the short search and the bond beam are for this puzzle.
inline bool has_direct_methods(const Puzzle& puzzle) { return puzzle.has(kWings); }

// The answer that needs no table and cannot fail.
Solution fallback(const Puzzle& puzzle, const Cube& cube, MoveSet metric);

class Engine {
 public:
  // Together they ask for every table that the engine does.
  static std::vector<TableJob> table_jobs(const Method& method);

  Engine(const Method& method, TableStore store);

  // Opens with a little work that ignores the deadline, and tells of only the best that it finds.
  Solution solve(const Cube& cube, const Limits& limits, const OnSolution& on_better) const;
  // Between two cubes of which neither has solid centres (see target.hpp).
  Solution connect(const Cube& start, const Cube& target, const Limits& limits,
                   const OnSolution& on_better) const;

 private:
  Limits completed(Limits limits) const;
  Solution solve_in_stages(const Cube& cube, const Limits& limits,
                           const OnSolution& on_better) const;
  void run_method(const Cube& cube, const Limits& limits, Best& best) const;

  TableStore store_;
  Chain chain_;
  std::optional<ShortSearch> short_search_;
  Disk disk_;
  size_t memory_;  // for the search, unless the limits say
};

}  // namespace shortcube
