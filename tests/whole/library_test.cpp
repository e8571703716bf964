// The public header, as a program that links the library uses it.
#include <climits>
#include <cmath>
#include <cstdint>

#include "shortcube/shortcube.hpp"
#include "text/notation.hpp"
#include "text/refusal.hpp"
#include "whole/tables.hpp"

namespace shortcube {
namespace {

constexpr std::string_view kScramble = "Rw U2 3F' Lw D Bw2 R' Uw F2 M Dw' B L2 Fw y U' Rw2 2D Bw'";

const Solver& solver() {
  static const Solver loaded(tables());
  return loaded;
}

Solver::Options narrow() {
  Solver::Options options;
  options.width = 200;
  return options;
}

}  // namespace

TEST(every_answer_that_the_library_gives_out_solves_the_cube) {
  const std::string state = scrambled(kScramble);
  int last_count = INT_MAX;
  Solver::Options options = narrow();
  options.on_better = [&](const Answer& answer) {
    CHECK(is_solved(after(state, answer.moves)));
    CHECK(answer.count < last_count);
    last_count = answer.count;
  };
  const Answer answer = solver().solve(state, options);
  CHECK_EQ(answer.count, last_count);
  CHECK_EQ(std::ssize(read_turns(answer.moves, 5)), answer.count);

  std::string reached = state;
  for (const Answer::Stage& stage : answer.stages) {
    reached = after(reached, stage.moves);
    CHECK_EQ(stage.state, reached);
  }
  CHECK(is_solved(reached));
}

TEST(the_library_reaches_a_target_on_each_size) {
  for (const int size : {2, 3, 5}) {
    const std::string state = scrambled(size == 5 ? kScramble : "R U' F2 D", size);
    Solver::Options options = narrow();
    options.target = scrambled("L2 B x", size);
    CHECK_EQ(after(state, solver().solve(state, options).moves), options.target);
  }
}

TEST(the_library_tells_bad_input_from_bad_tables) {
  CHECK_HAS(refusal_of([] { solver().solve("UUU"); }), "wrong length");
  CHECK_HAS(refusal_of([] { scrambled("R", 6); }), "2, 3, 4 or 5");
  const auto why_not = [](auto Solver::Options::*option, auto value) {
    Solver::Options options;
    options.*option = value;
    return refusal_of([&] { solver().solve(scrambled("R"), options); });
  };
  CHECK_HAS(why_not(&Solver::Options::seconds, -1.0), "seconds");
  CHECK_HAS(why_not(&Solver::Options::seconds, HUGE_VAL), "seconds");
  CHECK_HAS(why_not(&Solver::Options::width, SIZE_MAX), "width");
  CHECK_HAS(why_not(&Solver::Options::memory, SIZE_MAX), "memory");

  std::string why;
  try {
    const Solver without_tables("no such folder");
  } catch (const std::runtime_error& error) {
    why = error.what();
  }
  CHECK_HAS(why, "build.py");
}

}  // namespace shortcube
