#include "reduction/inner_cube.hpp"

#include <algorithm>
#include <utility>

#include "reduction/stages.hpp"
#include "search/stage_tables.hpp"

namespace shortcube {
namespace {

// To make a cube of the pool again, and read it.
constexpr float kNanosecondsForLargeCube = 300;

// The free choices are the inner cube's, and change no other reading.
Choose choosing_inside(Choose choose, std::vector<Reading> its_readings) {
  return [choose = std::move(choose), own = std::move(its_readings)](const Cube7& cube,
                                                                     Starts& starts) {
    Starts inside{own, std::move(starts.found), starts.worth};
    choose(cube.inner(), inside);
    starts.found = std::move(inside.found);
    if (starts.found.empty()) return;
    for (size_t index = own.size(); index < starts.readings.size(); ++index) {
      const Reading& reading = starts.readings[index];
      const uint32_t key = reading.coordinate.key_of(cube, reading.view);
      for (Keys& keys : starts.found) keys[index] = key;
    }
  };
}

}  // namespace

Stage with_goal(const std::vector<Stage>& stages, std::string_view goal) {
  const auto name_of = [](const Stage& stage) { return stage.goal.name; };
  return stages.at(std::ranges::find(stages, goal, name_of) - stages.begin());
}

Stage on_inner_cube(Stage stage, std::string name, Goal goal, MoveSet more_moves) {
  stage.goal = goal;
  stage.omens.reset();
  stage.space = {std::move(name), deeper(stage.space.moves) | more_moves,
                 deeper(stage.space.moves_after) | more_moves, stage.space.group};
  stage.moves_at_goal = deeper(stage.moves_at_goal);
  if (stage.make_chooser) {
    stage.make_chooser = [make = stage.make_chooser, readings = stage.readings](
                             const StageTables& tables, TableStore& store) {
      return choosing_inside(make(tables, store), readings);
    };
  }
  for (Reading& reading : stage.readings) reading.coordinate.is_inner = true;
  return stage;
}

std::vector<Stage> followed_by_five(std::vector<Stage> stages) {
  const std::vector<Stage> of_five = five::stages();
  for (const std::string_view goal : {"oriented", "gathered", "reduced"}) {
    stages.push_back(with_goal(of_five, goal));
    stages.back().is_borrowed = true;
    stages.back().omens.reset();
    stages.back().tuning.cube_nanoseconds += kNanosecondsForLargeCube;
  }
  return stages;
}

}  // namespace shortcube
