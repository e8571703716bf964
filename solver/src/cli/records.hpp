// Answers and failures for programs: a line of JSON, or a row of CSV.
#pragma once

#include <exception>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/json.hpp"

namespace shortcube::cli {

class Record {
 public:
  void add(std::string_view name, const JsonValue& value);
  void add_number(std::string_view name, size_t number);
  void add_task(const Task& task);
  // With the task, the seconds so far, and the version and settings that made it.
  void add_answer(const Arguments& arguments, const Task& task, const Answer& answer);
  void add_failure(const std::exception& error);

  // Each ends with a line feed.
  std::string json() const;
  std::string csv() const;
  static std::string csv_header();

 private:
  using Fields = std::vector<std::pair<std::string_view, JsonValue>>;

  static std::string object_of(const Fields& fields);

  Fields fields_;
  Fields settings_;  // an object of their own in JSON, and columns in CSV
};

}  // namespace shortcube::cli
