// A stage is one value, from which its tables are made and its search is run.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "platform/powers.hpp"
#include "search/estimate.hpp"
#include "search/goal.hpp"
#include "tables/numbering.hpp"

namespace shortcube {

// Making a stage's tables checks these. They size arrays, and can be raised.
constexpr int kMostReadings = 8;
constexpr int kMostSieveLookups = 4;

// One of the numbers that stand for a cube during the stage.
struct Reading {
  Coordinate coordinate;
  Symmetry view{};
};

using Keys = std::array<uint32_t, kMostReadings>;

// A table over two readings, or over one. Two joint tables that share a reading partly say the same
// thing, and a table of that reading alone lets the estimate allow for it.
struct Lookup {
  static constexpr int kAlone = -1;
  int row;
  int column = kAlone;
};

// Collects the ways in which one cube can start the stage.
struct Starts {
  const std::vector<Reading>& readings;
  std::vector<Keys> found{};
  // Of this cube, against the pool's mean. The few shortest are worth as much as the many longest,
  // so they deserve more starts.
  double worth = 1;

  // Writes each key in its place. Copying them whole would wait for them to reach the cache.
  template <class... Key>
  void add_keys(Key... keys) {
    uint32_t* next = found.emplace_back().data();
    ((*next++ = keys), ...);
  }

  void add(const Cube7& cube) {
    Keys keys{};
    for (size_t index = 0; index < readings.size(); ++index) {
      keys[index] = readings[index].coordinate.key_of(cube, readings[index].view);
    }
    found.push_back(keys);
  }
};

// Adds a cube's starts. Several threads may call it at once.
using Choose = std::function<void(const Cube7&, Starts&)>;

// The constants that trade time for moves. `shortcube bench --tune` tries other values.
struct StageTuning {
  // Tables may depend on these.
  float damping = 0.6;     // see RemotenessTable
  float choice_share = 1;  // of the free choices, for a stage that has too many to try

  // Which children are kept; see Cutoffs.
  Setback setback{};
  float sieve_recall = 0.85;   // the share of the best children that must pass the sieve
  bool drops_repeats = false;  // for a long stage, whose trails often end in one cube
  float twin_bonus = 0.16;     // moves off a child's rank, for twice as many trails

  // The shape of the beam; see Pace. Levels count from the pool's effective length.
  float least_level = 1;    // nodes in a full level, for a stage that a narrower beam gets lost in
  float level_share = 1;    // nodes in a full level, for each unit of the solve's width
  float rising_levels = 0;  // before a wide beam is full
  float full_levels = 6;    // before it tapers
  float taper = 1;          // from each later level to the next
  float total_levels = 12;  // that the stage is expected to take
  float pool_share = 1;     // the most cubes handed on, for each unit of width
  float enough = 0.2;       // a level that finds this share of all that it may is the last

  // These share out the time, and are the search's guesses until it has timed itself.
  float parent_nanoseconds = 400;
  float cube_nanoseconds = 0;  // to start one cube of the pool

  float bonus_for(float trails) const { return doublings_in(trails) * twin_bonus; }
};

// For a stage whose cubes can be told apart by their promise; see promise.hpp.
struct Omens {
  Axis axis;             // whose centres the goal is about
  bool needs_all_edges;  // or any four
  float choosiness;      // the cubes that the stage before may find, for each place in its pool
};

struct StageTables;

struct Stage {
  Goal goal;
  Space space;
  // The beam is kept in the order of the first reading, so that the look-ups which have it as
  // their row find that row in the cache.
  std::vector<Reading> readings;
  std::vector<Lookup> sieve;      // cheap: looked up for every child
  std::vector<Lookup> lookups{};  // looked up as well for the children that pass the sieve

  // Free choices: each way to hold the cube, and then each start that the chooser finds. The
  // chooser is made once, and may have tables of its own. With none, a cube has one start.
  std::vector<Symmetry> frames{Symmetry{}};
  std::function<Choose(const StageTables&, TableStore&)> make_chooser{};
  std::optional<Omens> omens{};
  // Moves that keep the goal but which, in some frame, the next stage cannot make itself.
  MoveSet moves_at_goal = 0;

  size_t table_megabytes = 0;  // for planning and for messages; a test holds it to the files
  StageTuning tuning{};
  Weights weights{};
  bool is_borrowed = false;  // from a smaller cube, with its tables and its weights

  double choosiness() const { return omens ? omens->choosiness : 1; }
  size_t lookup_count() const { return sieve.size() + lookups.size(); }
  // Of all that weights belong to: the look-ups, the damping and the setback.
  Fingerprint fingerprint() const;
  // For a stage that has not been fitted: a plain sum of the look-ups.
  Weights plain_weights() const;
};

}  // namespace shortcube
