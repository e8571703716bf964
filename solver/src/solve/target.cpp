#include "solve/target.hpp"

#include <utility>

#include "search/best.hpp"

namespace shortcube {
namespace {

constexpr std::array kCentreKinds{kXCentres,      kTCentres,     kInnerXCentres,
                                  kInnerTCentres, kLeftObliques, kRightObliques};

bool has_solid_centres(const Cube7& cube) {
  for (const Kind kind : kCentreKinds) {
    for (int slot = 0; slot < kSlots; ++slot) {
      if (cube[kind][slot] != cube[kind][slot - slot % 4]) return false;
    }
  }
  return true;
}

// The cube that is solved by the moves that take `from` to `to`, which has solid centres.
Cube7 renamed(const Cube7& from, const Cube7& to) {
  const Cube7 solved;
  Cube7 cube = from;
  for (int kind = 0; kind < kKinds; ++kind) {
    Slots names = Slots::identity();
    for (int slot = 0; slot < kSlots; ++slot) names[to[kind][slot]] = solved[kind][slot];
    cube[kind] = picked(names, from[kind]);
  }
  return cube;
}

// The stages' own goals would mean nothing to someone who sees the real colours.
Solution one_step(Moves moves, bool is_shortest) {
  return {{Step{{"target", "target reached"}, std::move(moves)}}, is_shortest};
}

// The moves that solve the cube, and then hold it as the solved cube is held.
Moves to_solved(const Puzzle& puzzle, const Cube7& cube, const Solution& solution) {
  const Moves moves = solution.moves();
  return joined(
      {moves, puzzle.rotation_between(moved(cube, moves), Cube::solved()).value_or(Moves{})});
}

}  // namespace

Cube7 with_edges_renamed(const Cube7& cube, const Cube7& target) {
  Cube7 result = renamed(cube, target);
  for (const Kind kind : kCentreKinds) result[kind] = cube[kind];
  return result;
}

Solution by_way_of_solved(const Puzzle& puzzle, const Cube7& start, const Cube7& target,
                          const SolveCube& solve, const Limits& limits,
                          const OnSolution& on_better) {
  // Patterns often have short solutions, which leave their time to the other leg.
  const Moves to_target = inverse(to_solved(puzzle, target, solve(target, limits.share(0.5), {})));
  Best best(on_better, limits.answers);
  const OnSolution join = [&](const Solution& from_start) {
    const Moves moves = joined({to_solved(puzzle, start, from_start), to_target});
    best.offer(one_step(puzzle.shortened(moves, limits.metric), false));
  };
  join(solve(start, limits, join));
  return best.result();
}

Solution reach_target(const Puzzle& puzzle, const Cube7& start, const Cube7& target,
                      const SolveCube& solve, const Connect& connect, const Limits& limits,
                      const OnSolution& on_better) {
  if (puzzle.are_alike(start, target)) return one_step({}, true);
  const bool backwards = has_solid_centres(start) && !has_solid_centres(target);
  const auto from_start = [&](const Solution& found) {
    if (!backwards) return one_step(found.moves(), found.is_shortest);
    const Moves undone = inverse(to_solved(puzzle, renamed(target, start), found));
    return one_step(puzzle.shortened(undone, limits.metric), found.is_shortest);
  };
  const OnSolution tell = [&](const Solution& found) { on_better(from_start(found)); };
  if (backwards) return from_start(solve(renamed(target, start), limits, tell));
  if (has_solid_centres(target)) return from_start(solve(renamed(start, target), limits, tell));
  return from_start(connect(start, target, limits, tell));
}

}  // namespace shortcube
