#include "solve/target.hpp"

#include "direct/fallback.hpp"
#include "solve/problem.hpp"
#include "text/notation.hpp"
#include "text/refusal.hpp"

namespace shortcube {
namespace {

constexpr std::string_view kMixed = "Rw U 2F' M D2 Lw B x";
constexpr std::string_view kOtherwiseMixed = "3Fw R' 2D Bw2 S U y'";

// Checks the way from one scramble to another, and returns how many searches it took.
int legs_between(std::string_view from, std::string_view to) {
  const Problem problem(scrambled(from), scrambled(to));
  int legs = 0;
  const SolveCube solve = [&](const Cube& cube, const Limits&, const OnSolution& on_better) {
    ++legs;
    Solution solution{{Step{{}, solve_by_cycles(cube, five_by_five())}}};
    if (on_better) on_better(solution);
    return solution;
  };
  const OnSolution check = [&](const Solution& solution) {
    const std::optional<Answer> answer = problem.replayed(solution);
    CHECK(answer && after(problem.start, answer->moves) == problem.target);
  };
  const Connect connect = [&](const Cube& start, const Cube& target, const auto&... rest) {
    return by_way_of_solved(*problem.puzzle, start, target, solve, rest...);
  };
  check(reach_target(*problem.puzzle, problem.start_pieces, problem.target_pieces, solve, connect,
                     {}, check));
  return legs;
}

}  // namespace

TEST(solid_centres_at_either_end_need_one_leg) {
  CHECK_EQ(legs_between(kMixed, "R U F' z"), 1);
  CHECK_EQ(legs_between("R U F' z", kMixed), 1);
  CHECK_EQ(legs_between(kMixed, "M E M' E'"), 1);  // solid, but not around their fixed centres
}

TEST(mixed_centres_at_both_ends_need_two_legs) {
  CHECK_EQ(legs_between(kMixed, kOtherwiseMixed), 2);
}

TEST(a_target_that_is_only_held_differently_needs_no_search) {
  CHECK_EQ(legs_between(kMixed, std::string(kMixed).append(" y z2")), 0);
}

TEST(a_target_on_another_cube_is_refused) {
  const auto why = [](const std::string& target) {
    return refusal_of([&] { const Problem problem(scrambled("R", 2), target); });
  };
  CHECK_HAS(why(scrambled("R", 3)), "target: its size");
  CHECK_HAS(why("WWWWRRRRGGGGYYYYOOOOBBBB"), "target: its letters");
  CHECK_HAS(why("DDDDRRRRFFFFUUUULLLLBBBB"), "target: its colour scheme");
  CHECK_HAS(why("UUU"), "target: wrong length");
}

TEST(a_wrong_solution_fails_its_replay) {
  const Move right = Move::of(kRL, kNear, 1);
  CHECK(Problem(scrambled("R'"), "").replayed({{Step{{}, {right}}}}));
  CHECK(!Problem(scrambled("R"), "").replayed({{Step{{}, {right}}}}));
  CHECK(!Problem(scrambled("R'"), scrambled("U")).replayed({{Step{{}, {right}}}}));
}

}  // namespace shortcube
