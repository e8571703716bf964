// Makes the stages' models from nothing, by solving cubes and learning from what worked.
//
// The first round ranks by a plain sum of the look-ups. Each later one searches with the models
// of the round before, so a model that overrates some kind of position is soon shown it.
#pragma once

#include <functional>
#include <string>

#include "solve/tuning.hpp"
#include "tables/store.hpp"

namespace shortcube {

struct FitPlan {
  size_t cubes;  // in each round
  size_t width;  // of the last round
  uint64_t seed;
};

Models fitted_models(TableStore& store, Tuning tuning, const FitPlan& plan,
                     const std::function<void(const std::string&)>& report);

// The text of solve/models.hpp.
std::string as_header(const Models& models, const FitPlan& plan);

}  // namespace shortcube
