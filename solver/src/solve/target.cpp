#include "solve/target.hpp"

#include <optional>
#include <utility>

namespace shortcube {
namespace {

bool has_solid_centres(const Cube& cube) {
  for (const Kind kind : {kXCentres, kTCentres}) {
    for (int slot = 0; slot < kSlots; ++slot) {
      if (cube[kind][slot] != cube[kind][slot - slot % 4]) return false;
    }
  }
  return true;
}

// The cube that is solved by the moves that take `from` to `to`, which has solid centres.
Cube renamed(const Cube& from, const Cube& to) {
  Cube cube = from;
  for (int kind = 0; kind < kKinds; ++kind) {
    Slots names = Slots::identity();
    for (int slot = 0; slot < kSlots; ++slot) names[to[kind][slot]] = Cube::solved()[kind][slot];
    cube[kind] = picked(names, from[kind]);
  }
  return cube;
}

// The stages' own goals would mean nothing to someone who sees the real colours.
Solution one_step(Moves moves, bool is_shortest) {
  return {{{"target reached", std::move(moves)}}, is_shortest};
}

Solution by_way_of_solved(const Cube& start, const Cube& target, const SolveCube& solve,
                          const Limits& limits, const OnSolution& on_found) {
  std::optional<Moves> from_start;
  std::optional<Moves> from_target;
  Solution joined;
  const auto run_leg = [&](const Cube& cube, std::optional<Moves>& leg, double deadline) {
    const auto keep = [&](const Solution& found) {
      if (!leg || found.moves().size() < leg->size()) leg = found.moves();
      if (!from_start || !from_target) return;
      Moves moves = *from_start;
      for (const Move move : inverse(*from_target)) moves.push_back(move);
      joined = one_step(shortened(moves, limits.metric), false);
      on_found(joined);
    };
    Limits share = limits;
    share.deadline = deadline;
    keep(solve(cube, share, keep));
  };
  // A first answer to one leg at once, so that there is a whole answer to fall back on.
  if (limits.width == 0) run_leg(start, from_start, now());
  // Patterns often have short solutions, which leave their time to the other leg.
  run_leg(target, from_target, (now() + limits.deadline) / 2);
  run_leg(start, from_start, limits.deadline);
  return joined;
}

}  // namespace

Solution reach_target(const Cube& start, const Cube& target, const SolveCube& solve,
                      const Limits& limits, const OnSolution& on_found) {
  if (start == target) return one_step({}, true);
  const bool forwards = has_solid_centres(target);
  if (!forwards && !has_solid_centres(start)) {
    return by_way_of_solved(start, target, solve, limits, on_found);
  }
  const auto from_start = [forwards](const Solution& found) {
    return one_step(forwards ? found.moves() : inverse(found.moves()), found.is_shortest);
  };
  return from_start(solve(forwards ? renamed(start, target) : renamed(target, start), limits,
                          [&](const Solution& found) { on_found(from_start(found)); }));
}

}  // namespace shortcube
