// The method for each puzzle.
#pragma once

#include "search/method.hpp"

namespace shortcube {

Method method_for(const Puzzle& puzzle);

// The address space that a puzzle needs at least, for telling a user who has less.
struct MemoryNeeds {
  size_t megabytes_to_solve;
  size_t megabytes_to_make;  // its tables
};
MemoryNeeds memory_for(const Puzzle& puzzle);

}  // namespace shortcube
