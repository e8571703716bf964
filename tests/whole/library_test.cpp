// The public header, as a program that links the library uses it.
#include <algorithm>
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
  options.width = 500;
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

TEST(a_scramble_makes_its_random_state_and_its_turns_are_its_moves) {
  for (const int size : {2, 3, 4, 5}) {
    for (size_t number = 1; number <= (size == 2 ? 20 : 1); ++number) {
      const Scramble scramble = solver().scramble({.size = size, .seed = 9, .number = number});
      CHECK_EQ(scrambled(scramble.moves, size), scramble.state);
      CHECK_EQ(scrambled(moves_of(scramble.turns, size), size), scramble.state);
      const auto holds_it_so = [&](const std::string& rotation) {
        return after(scramble.state, rotation) == random_state(size, 9, number);
      };
      CHECK(size % 2 == 1 ? holds_it_so("") : std::ranges::any_of(rotations(), holds_it_so));
    }
  }
}

TEST(an_error_has_its_kind_and_stickers) {
  const auto fault_of = [](const Task::Text& text) {
    try {
      const Task task(text);
    } catch (const InputError& fault) {
      return fault;
    }
    return InputError("none", "");
  };
  std::string flipped = scrambled("", 3);
  std::swap(flipped[7], flipped[19]);
  const InputError fault = fault_of({.state = flipped});
  CHECK_EQ(fault.kind(), "flipped-edge");
  CHECK(std::ranges::is_permutation(fault.stickers(), std::vector{7, 19}));

  CHECK_EQ(fault_of({.size = 3, .target = flipped}).kind(), "target-flipped-edge");
  CHECK_EQ(fault_of({.state = "UUU"}).kind(), "wrong-length");
  CHECK_EQ(fault_of({.state = "UU!"}).kind(), "unknown-letter");
  CHECK_EQ(fault_of({.state = "R U'"}).kind(), "moves-as-state");
  CHECK_EQ(fault_of({.scramble = "Q"}).kind(), "bad-move");
  CHECK_EQ(fault_of({.scramble = "r"}).kind(), "lower-case");
  CHECK_EQ(fault_of({.scramble = "(R"}).kind(), "bad-brackets");
  CHECK_EQ(fault_of({.scramble = "(R)999999"}).kind(), "too-long");
  CHECK_EQ(fault_of({.state = scrambled("R"), .scramble = "U"}).kind(), "mismatch");
  CHECK_EQ(fault_of({.state = scrambled("R"), .scramble = "R"}).kind(), "none");
  CHECK_EQ(fault_of({.face_order = "UUUUUU"}).kind(), "bad-option");
}

TEST(a_task_from_a_scramble_is_answered_in_no_more_moves) {
  const Task task = Task::from_scramble(kScramble, 5);
  CHECK_EQ(task.state(), scrambled(kScramble));
  for (const Answer& answer :
       {Solver::first_answer(task, Solver::Metric::kAll).value(), solver().solve(task, narrow())}) {
    CHECK(answer.count <= 18);
    CHECK(is_solved(after(task.state(), answer.moves)));
  }
}

// With days to search, these would never end if the search did not stop.
TEST(a_search_stops_when_asked_to_or_once_an_answer_is_short_enough) {
  for (const int size : {3, 4, 5}) {
    const std::string state =
        scrambled(size > 3 ? "(Rw U F' Lw2 Dw B)11" : "(R U F' L2 D B')7", size);
    Solver::Options options;
    options.seconds = Solver::Options::kMostSeconds;
    options.memory = 50'000'000;
    options.within = size > 3 ? 75 : 22;
    CHECK(solver().solve(state, options).count <= static_cast<int>(options.within));

    std::stop_source stop;
    options.within = 0;
    options.stop = stop.get_token();
    options.on_better = [&](const Answer&) { stop.request_stop(); };
    CHECK(is_solved(after(state, solver().solve(state, options).moves)));
    CHECK(is_solved(after(state, solver().solve(state, options).moves)));  // stopped beforehand
  }
}

TEST(the_library_tells_bad_input_from_bad_tables) {
  CHECK_HAS(refusal_of([] { solver().solve("UUU"); }), "wrong length");
  CHECK_HAS(refusal_of([] { scrambled("R", 8); }), "2, 3, 4, 5, 6 or 7");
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
  CHECK_HAS(why, "is missing");
  CHECK(tables_are_ready(tables(), 3) && !tables_are_ready("no such folder", 3));
}

TEST(a_target_among_the_options_of_a_task_is_refused) {
  Solver::Options options = narrow();
  options.target = "checkerboard";
  CHECK_HAS(refusal_of([&] { solver().solve(Task(scrambled("R")), options); }), "its own target");
}

}  // namespace shortcube
