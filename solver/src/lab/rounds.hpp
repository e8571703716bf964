// Makes the stages' estimates from nothing, by solving cubes and learning from what worked.
//
// The first round ranks by a plain sum of the look-ups. Each later one searches with the estimates
// of the round before, so an estimate that overrates some kind of position is soon shown it.
#pragma once

#include <functional>
#include <string>

#include "search/method.hpp"

namespace shortcube::lab {

struct FitPlan {
  size_t cubes;  // in each round
  size_t width;  // of the last round
  uint64_t seed;
  size_t stage = 0;  // the first to fit, counted from 1; or 0 for all
  size_t last_stage = SIZE_MAX;
};

// The method with new weights. A stage starts from those that it has, if they are still valid.
Method fitted(Method method, TableStore& store, const FitPlan& plan,
              const std::function<void(const std::string&)>& report);

// The text of the weights.hpp beside the method's stages.
std::string weights_header(const Method& method);

}  // namespace shortcube::lab
