#include "solve/problem.hpp"

#include <algorithm>

#include "text/notation.hpp"
#include "text/state.hpp"
#include "text/validity.hpp"

namespace shortcube {
namespace {

// The target's pieces, seen from fixed centres that are where the start has them.
Cube7 pieces_in_scheme(const Stickers& target, const Scheme& scheme) {
  const Scheme own = check_cube(target);
  if (!std::ranges::is_permutation(own, scheme)) {
    throw InputError("mismatch", "its letters are " + own + ", but the cube's are " + scheme);
  }
  if (!puzzle_of(target).has_fixed_centres()) {
    if (existing_corners(target, scheme) == kCornerPieces) return pieces_of(target, scheme);
  } else {
    for (const std::string& rotation : rotations()) {
      const Stickers held = after(target, rotation);
      if (scheme_of_centres(held) == scheme) return pieces_of(held, scheme);
    }
  }
  throw InputError("mismatch", "its colour scheme is " + own + ", but the cube's is " + scheme);
}

Answer::Turn as_data(const Turn& turn) {
  Answer::Turn data{kFaceLetters[turn.face], {}, turn.quarters == 3 ? -1 : turn.quarters};
  for (int layer = turn.first; layer <= turn.last; ++layer) data.layers.push_back(layer);
  return data;
}

}  // namespace

Problem::Problem(std::string_view state_text, std::string_view target_text)
    : start(read_stickers(state_text)), puzzle(&puzzle_of(start)) {
  const Scheme scheme = check_cube(start);
  start_pieces = pieces_of(start, scheme);
  if (target_text.empty()) return;
  try {
    target = read_stickers(target_text);
    if (target.size() != start.size()) throw InputError("mismatch", "its size is not the cube's");
    target_pieces = pieces_in_scheme(target, scheme);
  } catch (const InputError& fault) {
    throw InputError("target-" + fault.kind(), std::string("target: ") + fault.what(),
                     fault.stickers());
  }
}

void Problem::search(const SolveCube& solve, const Connect& connect, const Limits& limits,
                     const OnSolution& on_solution) const {
  on_solution(target.empty() ? solve(start_pieces, limits, on_solution)
                             : reach_target(*puzzle, start_pieces, target_pieces, solve, connect,
                                            limits, on_solution));
}

std::optional<Solution> Problem::scramble_undone(MoveSet metric) const {
  if (scramble.empty()) return std::nullopt;
  std::vector<Turn> turns(scramble.rbegin(), scramble.rend());
  for (Turn& turn : turns) turn.quarters = 4 - turn.quarters;
  const Solution undone{{Step{{"undone", "the scramble undone"},
                              puzzle->shortened(searched(turns, *puzzle), metric)}}};
  return replayed(undone) ? std::optional(undone) : std::nullopt;  // the target may be another
}

std::optional<Answer> Problem::replayed(const Solution& solution) const {
  Answer answer;
  answer.is_shortest = solution.is_shortest;
  Stickers state = start;
  const auto add_stage = [&](Goal goal, const std::string& moves, size_t count) {
    if (moves.empty()) return;
    const std::vector<Turn> turns = read_turns(moves, puzzle->size);
    state = after(state, turns);
    for (const Turn& turn : turns) answer.turns.push_back(as_data(turn));
    answer.stages.push_back(
        {std::string(goal.words), moves, static_cast<int>(count), state, std::string(goal.name)});
    answer.count += static_cast<int>(count);
    append_moves(answer.moves, moves);
  };
  const auto ended = [&] {
    answer.end_state = state;
    if (puzzle->has_fixed_centres() || is_solved(state)) answer.held = scheme_of_centres(state);
    return std::optional(std::move(answer));
  };

  Symmetry held;
  for (const Step& step : solution.steps) {
    add_stage(step.goal, written(step.moves, held), step.moves.size());
  }
  if (target.empty()) return is_solved(state) ? ended() : std::nullopt;
  for (const std::string& rotation : rotations()) {
    if (after(state, rotation) != target) continue;
    if (!any_orientation) add_stage({"held", "held as the target is"}, rotation, 0);
    return ended();
  }
  return std::nullopt;
}

}  // namespace shortcube
