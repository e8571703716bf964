// Counts that measure a search, and are the same on every machine.
#pragma once

#include <cstdint>

namespace shortcube {

struct Work {
  uint64_t parents = 0;
  uint64_t children = 0;
  uint64_t cubes = 0;   // of the pool, started
  uint64_t scored = 0;  // children that passed the sieve, and starts
  uint64_t kept = 0;    // before twins were merged
  uint64_t arrivals = 0;

  void operator+=(const Work& more) {
    parents += more.parents;
    children += more.children;
    cubes += more.cubes;
    scored += more.scored;
    kept += more.kept;
    arrivals += more.arrivals;
  }
};

}  // namespace shortcube
