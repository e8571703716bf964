// The scrambles in what a speedcuber's timer exports: rows of CSV, or csTimer's list of times.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace shortcube {

// It is given the lines in order.
class TimerExport {
 public:
  // Whether the line only introduces the rows.
  bool take_heading(std::string_view line);
  // Whether it is a row that ends within quotes, so that the next line is part of it.
  bool goes_on(std::string_view line) const;
  // Nothing unless the line is such a row.
  std::optional<std::string> scramble_in(std::string_view line) const;

 private:
  std::optional<size_t> column_;  // of the scrambles, if a heading has named it
  bool is_in_summary_ = false;
};

}  // namespace shortcube
