#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "solve/solution.hpp"
#include "solve/tuning.hpp"

namespace shortcube::cli {

extern const char* const kBenchUsage;

struct BenchOptions {
  std::string tables = "solver/tables";
  std::string save;
  std::string against;
  size_t cubes = 20;
  uint64_t seed = 1;
  size_t width = 20'000;
  double seconds = 0;
  int stages = kStages + 1;
  MoveSet metric = kAllMoves;
  Tuning tuning;
  bool remake_tables = false;
  bool read_speed = false;
  bool fit = false;
  bool fit_bonds = false;
  bool help = false;
};

BenchOptions parse_bench_options(std::span<const std::string_view> arguments);

}  // namespace shortcube::cli
