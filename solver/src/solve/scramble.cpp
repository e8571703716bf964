// A scramble is an answer that takes the solved cube to a random target.
//
// Undoing a solve of that state would not do. A cube with no fixed centres may be solved into any
// of 24 orientations, so the moves would make the state in other colours, which the search chose.
#include "shortcube/shortcube.hpp"
#include "solve/problem.hpp"
#include "solve/sizes.hpp"
#include "text/notation.hpp"

namespace shortcube {
namespace {

// Turning the left half is turning the right half, with the cube then held otherwise. Competitions
// turn only the halves at R, U and F.
Moves with_near_halves(const Moves& moves, const Puzzle& puzzle) {
  if (puzzle.has_fixed_centres()) return moves;
  const Block near = puzzle.is_large() ? kNearDeep : puzzle.has(kWings) ? kNearWide : kNear;
  Moves result;
  Symmetry held;
  for (const Move found : moves) {
    Move move = held(found);
    if (move.block() == opposite(near)) {
      move = Move::of(move.axis(), near, 4 - move.quarters());
      for (int done = 0; done < move.quarters(); ++done) {
        held = held.then(Symmetry::quarter_turn(move.axis()));
      }
    }
    result.push_back(move);
  }
  return result;
}

}  // namespace

Scramble Solver::scramble(const ScrambleOptions& asked) const {
  Task task(
      {.target = random_state(asked.size, asked.seed, asked.number), .any_orientation = true});
  Problem problem = *task.problem_;
  problem.is_random = true;
  task.problem_ = std::make_shared<Problem>(problem);
  const Puzzle& puzzle = *problem.puzzle;
  Options options;
  options.width = Size::of(puzzle).scramble_width;
  options.metric = Metric::kOuter;
  options.threads = asked.threads;
  const Answer found = solve(task, options);
  const Moves moves =
      puzzle.shortened(searched(read_turns(found.moves, asked.size), puzzle), kOuterAndWideTurns);
  const Answer answer = problem.replayed({{Step{{}, with_near_halves(moves, puzzle)}}}).value();
  return {answer.moves, answer.count, answer.turns, answer.end_state};
}

}  // namespace shortcube
