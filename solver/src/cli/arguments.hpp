// The command line.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "platform/clock.hpp"
#include "shortcube/shortcube.hpp"

namespace shortcube::cli {

struct Arguments {
  enum class Command { kSolve, kBatch, kTables, kHelp, kVersion };
  enum class Format { kMoves, kExplain, kJson, kCsv };

  Command command = Command::kSolve;
  Format format = Format::kMoves;
  bool check_only = false;
  Task::Text cube;
  std::optional<double> seconds;
  std::optional<std::string> tables;
  Solver::Options options;

  // Only solve.py gives these.
  int channel = -1;        // see delivery.hpp
  double started = now();  // when the time limit began to run

  double seconds_for(const Task& task) const;
};

// Throws InputError. Of two values for one option, the later counts.
Arguments read_arguments(std::span<const std::string_view> words);

std::string help_text(bool for_solve_py);

}  // namespace shortcube::cli
