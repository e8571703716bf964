// The command line: a request, and how its replies are to be shown.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "protocol/request.hpp"

namespace shortcube::cli {

struct Arguments {
  enum class Command { kOne, kBatch, kScrambles, kServe, kHelp, kVersion };
  enum class Format { kMoves, kExplain, kJson, kCsv };

  std::string program;  // as it was started
  Command command = Command::kOne;
  Format format = Format::kMoves;
  protocol::Request request;
  std::optional<std::filesystem::path> tables;
  std::optional<std::filesystem::path> picture;
  std::optional<size_t> count;  // of scrambles

  // Only solve.py gives these: its own folder, and a file descriptor that takes the replies.
  std::optional<std::filesystem::path> solver_folder;
  int replies = -1;

  // Nothing for the cache folder.
  std::optional<std::filesystem::path> tables_folder() const;
};

// Throws InputError. Of two values for one option, the later counts.
void read_arguments(std::span<const std::string_view> words, Arguments& arguments);

std::string help_text(bool for_solve_py);

}  // namespace shortcube::cli
