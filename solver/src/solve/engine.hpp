// Solves a legal cube of one size within its limits, on pieces rather than text, by running the
// searches that searches.hpp lists.
#pragma once

#include "solve/searches.hpp"

namespace shortcube {

class Engine {
 public:
  // No search found an answer, though the tables are intact.
  struct NothingFound : std::exception {};

  Engine(const Method& method, const TableStore& folder);

  // Opens with a little work that ignores the deadline, and tells of only the best that it finds.
  Solution solve(const Cube7& cube, const Limits& limits, const OnSolution& on_better) const;
  // Between two cubes of which neither has solid centres (see target.hpp).
  Solution connect(const Cube7& start, const Cube7& target, const Limits& limits,
                   const OnSolution& on_better) const;

 private:
  Limits completed(Limits limits) const;
  SolveCube leg_solver() const;
  Solution run(const Searches& searches, Job& job, const OnSolution& on_better) const;

  OpenTables tables_;
  size_t memory_;  // for the search, unless the limits say
};

}  // namespace shortcube
