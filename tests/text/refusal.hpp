#pragma once

#include <stdexcept>
#include <string>

#include "harness.hpp"

// Why the action refused its input, or "" if it did not.
template <class Action>
std::string refusal_of(Action action) {
  try {
    action();
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "";
}

// A failure shows the whole text.
#define CHECK_HAS(text, part)                                                               \
  harness::check((text).find(part) != std::string::npos, "got \"" + (text) + '"', __FILE__, \
                 __LINE__)
