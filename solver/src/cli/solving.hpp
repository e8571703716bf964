// What every way of solving shares: the time limit, and tables that are opened when first needed.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "cli/arguments.hpp"

namespace shortcube::cli {

enum ExitCode { kAnswered = 0, kFailed = 1, kBadInput = 2, kBadTables = 3 };

// A line on standard error.
void tell(const std::string& line);

// How a time limit is spent. With the default, the search ends at 55.2 s, and one that overruns is
// stopped at 55.75 s. The rest of the benchmark's minute is for starting its container.
struct Schedule {
  Schedule(const Arguments& arguments, const Task& task);

  double search_ends;
  double stop;
};

class LazySolver {
 public:
  // Within the arguments' time limit. If the cache folder has to be filled, that begins anew.
  Answer solve(Arguments& arguments, const Task& task);

 private:
  std::optional<Solver> solver_;
  std::set<int> sizes_ready_;
};

}  // namespace shortcube::cli
