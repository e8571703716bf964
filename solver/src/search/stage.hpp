// The description of a stage, from which its tables are made and its search is run.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "search/shortlist.hpp"
#include "tables/numbering.hpp"

namespace shortcube {

constexpr int kMostReadings = 6;
constexpr int kMostLookups = 16;

// One of the numbers that stand for a cube during the stage.
struct Reading {
  const Coordinate* coordinate;
  Symmetry view{};
};

using Keys = std::array<uint32_t, kMostReadings>;

// A table over two readings, or over one. One alone tells the model how much of two joint tables
// is the same news.
struct Lookup {
  static constexpr int kAlone = -1;
  int row;
  int column = kAlone;
};

// Collects the ways in which one cube can start the stage.
struct Starts {
  const std::vector<Reading>& readings;
  const Shortlist& shortlist;
  std::vector<Keys> found;
  double share_to_read = 1;  // of the shortlist, for this cube

  void add(const Cube& cube) {
    Keys keys{};
    for (size_t index = 0; index < readings.size(); ++index) {
      keys[index] = readings[index].coordinate->key(cube, readings[index].view);
    }
    found.push_back(keys);
  }
};

struct Stage {
  std::string_view goal;  // in cubers' words
  Space space;
  // The beam is kept in the order of the first reading, so that the look-ups which have it as
  // their row find that row in the cache.
  std::vector<Reading> readings;
  std::vector<Lookup> sieve;    // cheap: looked up for every child
  std::vector<Lookup> lookups;  // looked up as well for the children that pass the sieve

  // Free choices: each way to hold the cube, and then each start that `choose` finds.
  std::vector<Symmetry> frames{Symmetry{}};
  void (*choose)(const Cube&, Starts&) = [](const Cube& cube, Starts& starts) { starts.add(cube); };
  // For a stage with very many choices: the reading whose best values form the shortlist. Its
  // keys choose 12 of 24 slots, and a key is as good as its complement.
  int shortlisted = -1;
  // Moves that keep the goal but which, in some frame, the next stage cannot make itself.
  MoveSet moves_at_goal = 0;
};

struct StageTuning {
  // Changing one of these remakes tables.
  float damping;          // see RemotenessTable
  float shortlist_share;  // of all values

  // The choice of children; see Cutoffs.
  float setback_penalty;  // moves added to a child's rank for each by which it falls short of...
  float expected_gain;    // ...this many moves' progress over its parent
  float sieve_recall;     // the share of the best children that must pass the sieve

  // The shape of the beam; see Pace. Levels count from the pool's effective length.
  float width;         // relative to the other stages
  float full_levels;   // at the full width
  float taper;         // from each later level to the next
  float total_levels;  // that the stage is expected to take
  float pool_share;    // cubes handed on, relative to the width

  // These share out the time, and are the search's guesses until it has timed itself.
  float parent_nanoseconds;
  float cube_nanoseconds;  // to start one cube of the pool
};

}  // namespace shortcube
