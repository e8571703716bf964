// What a user asks for, as stickers and as pieces, and the way back from pieces to an answer.
#pragma once

#include <optional>
#include <string_view>

#include "cube/cube7.hpp"
#include "shortcube/shortcube.hpp"
#include "solve/target.hpp"
#include "text/stickers.hpp"

namespace shortcube {

struct Problem {
  // Throws InputError unless turning can take the state to the target.
  // An empty target asks for a solved cube, held any way.
  Problem(std::string_view state_text, std::string_view target_text);

  // Tells of what these searches find, and last of what they return.
  void search(const SolveCube& solve, const Connect& connect, const Limits& limits,
              const OnSolution& on_solution) const;
  std::optional<Solution> scramble_undone(MoveSet metric) const;

  // The solution in cubers' notation, unless that text fails when it is replayed on the stickers.
  std::optional<Answer> replayed(const Solution& solution) const;

  Stickers start;
  const Puzzle* puzzle;
  std::vector<Turn> scramble;  // if it is known
  Stickers target;
  bool any_orientation = false;  // of the target
  bool is_random = false;        // see Limits
  Cube7 start_pieces;
  Cube7 target_pieces;
};

}  // namespace shortcube
