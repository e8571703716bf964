// Reads a command line, given a table of its options.
#pragma once

#include <algorithm>
#include <charconv>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "shortcube/shortcube.hpp"
#include "text/characters.hpp"

namespace shortcube {

// The number that the whole text spells, if it is in range.
template <class Number>
std::optional<Number> number(std::string_view text, Number least, Number most) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole_text = error == std::errc() && end == text.data() + text.size();
  return whole_text && value >= least && value <= most ? std::optional(value) : std::nullopt;
}

struct Option {
  using Set = std::function<bool(std::string_view value)>;  // false if that is not what it wants

  std::string_view name;
  std::string wants;  // its value, in words; empty if it takes none
  Set set;
  bool ends_reading = false;

  static Option flag(std::string_view name, bool& to, bool ends_reading = false) {
    return {name, "", [&to](std::string_view) { return to = true; }, ends_reading};
  }

  template <class Text>
  static Option text(std::string_view name, std::string wants, Text& to) {
    return {name, std::move(wants), [&to](std::string_view value) {
              to = value;
              return !value.empty();
            }};
  }

  template <class To, class Number>
  static Option in_range(std::string_view name, std::string wants, To& to, Number least,
                         Number most) {
    return {name, std::move(wants), [&to, least, most](std::string_view value) {
              const std::optional<Number> read = number(value, least, most);
              if (read) to = *read;
              return read.has_value();
            }};
  }

  template <class To>
  static Option whole(std::string_view name, To& to, uint64_t least, uint64_t most) {
    return in_range(name,
                    "a whole number from " + std::to_string(least) + " to " + std::to_string(most),
                    to, least, most);
  }
};

// A value follows its option as "--name value" or "--name=value". Of two values for one option, the
// later counts. `on_word` gets each word that is neither, and says whether it has a use for it.
inline void read_options(std::span<const std::string_view> words, std::span<const Option> options,
                         const std::function<bool(std::string_view)>& on_word) {
  for (auto next = words.begin(); next != words.end();) {
    const std::string_view word = *next++;
    const std::string_view name = word.substr(0, word.find('='));
    const auto option = std::ranges::find(options, name, &Option::name);
    if (option == options.end() || (option->wants.empty() && name != word)) {
      if (!word.starts_with('-') && on_word(word)) continue;
      throw InputError("bad-option", "unknown option " + shown(word) + ": see --help");
    }
    const std::string needs = std::string(name).append(" takes ").append(option->wants);
    std::string_view value = word.substr(std::min(name.size() + 1, word.size()));
    if (name == word && !option->wants.empty()) {
      if (next == words.end()) throw InputError("bad-option", needs);
      value = *next++;
    }
    if (!option->set(value)) throw InputError("bad-option", needs + ", not " + shown(value));
    if (option->ends_reading) return;
  }
}

}  // namespace shortcube
