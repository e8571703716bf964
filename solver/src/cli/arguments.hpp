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
  enum class Format { kMoves, kExplain, kJson };

  Command command = Command::kSolve;
  Format format = Format::kMoves;
  std::optional<std::string> state;
  std::optional<std::string> scramble;
  std::string target;
  std::optional<int> size;
  std::optional<double> seconds;
  std::optional<std::string> tables;
  Solver::Options options;

  // Only solve.py gives these.
  int channel = -1;        // see delivery.hpp
  double started = now();  // when the time limit began to run
};

// Throws InputError. Of two values for one option, the later counts.
Arguments read_arguments(std::span<const std::string_view> words);

std::string_view help_text();

}  // namespace shortcube::cli
