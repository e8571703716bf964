#pragma once

#include <algorithm>
#include <filesystem>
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

// Whether it has no control characters. Throws if it is not UTF-8.
inline bool is_printable(const std::string& line) {
  return std::ranges::none_of(std::filesystem::path(line).u32string(), [](char32_t next) {
    return next < U' ' || (next > U'~' && next <= U'\u00A0');
  });
}

// A failure shows the whole text.
#define CHECK_HAS(text, part)                                                               \
  harness::check((text).find(part) != std::string::npos, "got \"" + (text) + '"', __FILE__, \
                 __LINE__)
