#include "reduction/outer_centres.hpp"

#include <utility>

#include "search/stage_tables.hpp"

namespace shortcube {
namespace {

// With no fixed centres, the stage before may have used any axis.
void if_inner_axis_is_right(const Cube7& cube, Starts& starts) {
  static const uint32_t wanted = slots_with_axis(Cube7()[kInnerXCentres], kRL);
  if (slots_with_axis(cube[kInnerXCentres], kRL) == wanted) starts.add(cube);
}

}  // namespace

Stage into_ring(const Puzzle& puzzle, std::string name, const StageTuning& tuning) {
  constexpr Coordinate kObliques{"obliques", eight_key<kLeftObliques, kRL>};  // 2 x 735,471 values
  Stage stage{
      .goal = {"ring", "two opposite colours' centres on four faces"},
      .space = {std::move(name),
                (deeper(kKeepingOneAxis) & puzzle.moves) | shallow(kAllMoves),
                kKeepingEveryAxis | shallow(moves_on(kUD)),
                {kRL, 3}},
      .readings = {{kObliques},
                   {kObliques, Symmetry::mirror(kRL)},
                   {{"x", eight_key<kXCentres, kRL>}}},
      .sieve = {{0}, {1}, {2}},
      .frames = {},
      .make_chooser = [](const StageTables&, TableStore&) { return if_inner_axis_is_right; },
      .tuning = tuning,
  };
  if (puzzle.has(kTCentres)) {
    stage.readings.push_back({{"t", eight_key<kTCentres, kRL>}});
    stage.sieve.push_back({3});
  }
  for (const Symmetry axis :
       puzzle.has_fixed_centres() ? std::vector{Symmetry{}} : axis_choices()) {
    stage.frames.insert(stage.frames.end(), {axis, axis.then(Symmetry::quarter_turn(kRL))});
  }
  return stage;
}

Stage out_of_ring(Goal goal, Space space, const std::vector<Coordinate>& more_orbits,
                  const StageTuning& tuning) {
  constexpr Coordinate kObliques{"obliques", eight_key<kLeftObliques, kUD>};  // 2 x 12,870 values
  Stage stage{.goal = goal,
              .space = std::move(space),
              .readings = {{kObliques}, {kObliques, Symmetry::mirror(kRL)}},
              .sieve = {{0, 1}, {2, more_orbits.size() == 2 ? 3 : Lookup::kAlone}},
              .lookups = {{0}, {1}},
              .frames = {exchange_of_axes()},
              .tuning = tuning};
  for (const Coordinate& orbit : more_orbits) {
    const auto reading = static_cast<int>(stage.readings.size());
    stage.readings.push_back({orbit});
    stage.lookups.insert(stage.lookups.end(), {{0, reading}, {1, reading}});
    if (more_orbits.size() == 2) stage.lookups.push_back({reading});
  }
  return stage;
}

}  // namespace shortcube
