// How one puzzle is solved: any number of stages, then a finisher.
#pragma once

#include <vector>

#include "cube/puzzle.hpp"
#include "search/finisher.hpp"
#include "search/stage.hpp"

namespace shortcube {

struct Method {
  const Puzzle& puzzle;
  std::vector<Stage> stages;
  FinisherRecipe finisher;
};

}  // namespace shortcube
