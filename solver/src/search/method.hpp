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
  size_t bytes_in_all = 0;  // for tables and search, unless the user says otherwise

  // Without the later stages, which may have no weights or tables yet.
  Method up_to(size_t stage_count) const {
    Method first = *this;
    while (first.stages.size() > stage_count) first.stages.pop_back();
    return first;
  }
};

}  // namespace shortcube
