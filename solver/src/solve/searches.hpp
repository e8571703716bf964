// The searches that a cube goes through, in order, each with its budget. To add one, add a row in
// searches.cpp.
#pragma once

#include <optional>
#include <span>

#include "search/best.hpp"
#include "solve/nearby.hpp"
#include "solve/open_tables.hpp"
#include "solve/target.hpp"

namespace shortcube {

// What the searches for one cube share.
struct Job {
  const OpenTables& tables;
  const Cube7& start;
  const Cube7& target;
  const Limits& limits;  // of the whole job
  SolveCube solve_leg;   // for a cube that lies on the way
  std::optional<Nearby> nearby{};
  size_t narrow_length = 0;  // of the narrow pass's answer, once it has one
};

struct Budget {
  double share = 1;  // of the time that is left; with a fixed width, a search gets all of that
  size_t width = 0;  // if set, this much work instead, whatever the deadline

  Limits of(const Limits& whole) const;
};

struct Search {
  void (*run)(Job& job, const Limits& budget, Best& best);
  Budget budget{};
};

// Each search runs unless an earlier one has proven its answer shortest.
struct Searches {
  // The same work in every solve, so that more time never loses. Only its best answer is told.
  std::span<const Search> opening;
  std::span<const Search> rest;  // none at the least width
};

extern const Search kCheckOfChangedTables;  // follows every opening
extern const Searches kWithoutStages;
extern const Searches kToSolved;
extern const Searches kBetweenMixedCentres;

}  // namespace shortcube
