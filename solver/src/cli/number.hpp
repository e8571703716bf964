#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace shortcube::cli {

// The number that the whole text spells, if it is in range.
template <class Number>
std::optional<Number> number(std::string_view text, Number least, Number most) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole_text = error == std::errc() && end == text.data() + text.size();
  return whole_text && value >= least && value <= most ? std::optional(value) : std::nullopt;
}

}  // namespace shortcube::cli
