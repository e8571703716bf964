// What some moves of an answer achieve.
#pragma once

#include <string_view>

namespace shortcube {

struct Goal {
  std::string_view name;   // for programs, such as "reduced"
  std::string_view words;  // for cubers
};

constexpr Goal kSolvedDirectly{"direct", "solved directly"};

}  // namespace shortcube
