// All that is decided for each size of cube. To add a size, add a row in sizes.cpp.
#pragma once

#include <span>
#include <vector>

#include "search/method.hpp"

namespace shortcube {

struct Size {
  int size;
  std::vector<Stage> (*stages)();
  FinisherRecipe finisher;
  double default_seconds;
  size_t scramble_width;
  bool is_built_by_default;
  size_t megabytes_in_all;   // for tables and search, unless the user says otherwise
  size_t megabytes_to_make;  // the address space that making its tables takes beside them

  static std::span<const Size> all();  // smallest first
  static const Size& of(const Puzzle& puzzle);

  Method method() const;
};

}  // namespace shortcube
