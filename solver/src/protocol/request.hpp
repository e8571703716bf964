// What can be asked of the engine. docs/protocol.md describes the requests and their replies.
#pragma once

#include <optional>
#include <string_view>

#include "json/json.hpp"
#include "platform/clock.hpp"
#include "shortcube/shortcube.hpp"

namespace shortcube::protocol {

// Any JSON reader holds these exactly.
constexpr uint64_t kMostSeed = 1'000'000'000'000'000;
uint64_t fresh_seed();

struct Request {
  enum class Kind { kRead, kSolve, kScramble, kStop, kSizes, kCheckTables, kMakeTables };

  Kind kind = Kind::kSolve;
  Task::Text cube;
  std::optional<double> seconds;  // the size's default if there is none
  SolveOptions options;           // but for their seconds
  std::optional<uint64_t> seed;   // of a scramble; a fresh one if there is none
  size_t number = 1;              // among that seed's scrambles

  // When the time limit began to run, and how much of it must be left for the process to end in.
  double started = now();
  double seconds_to_exit = 0;
};

// Both throw InputError.
Request read_request(const Json& object);
// The fields that name a cube, which go before what `cube` says.
Task::Text read_cube_fields(const Json& object, Task::Text cube);

// Each is false if the word is not one of those that the setting takes.
bool read_metric(std::string_view word, Metric& metric);
bool read_lower_case(std::string_view word, LowerCase& lower_case);

}  // namespace shortcube::protocol
