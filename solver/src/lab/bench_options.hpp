#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "search/method.hpp"

namespace shortcube::lab {

extern const char* const kBenchUsage;

struct BenchOptions {
  Method method;  // as tuned
  std::string tables = "solver/tables";
  std::string save{};
  std::string against{};
  size_t cubes = 20;
  uint64_t seed = 1;
  size_t width = 20'000;
  double seconds = 0;
  size_t stages = method.stages.size() + 1;
  size_t fit_stage = 0;
  size_t threads = 1;
  MoveSet metric = kAllMoves;
  bool remake_tables = false;
  bool replay_reads = false;
  bool read_speed = false;
  bool fit = false;
  bool fit_bonds = false;
  bool help = false;
};

BenchOptions read_bench_options(std::span<const std::string_view> words);

}  // namespace shortcube::lab
