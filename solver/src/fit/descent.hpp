// Fits a model so that winners outrank their rivals.
//
// The loss is logistic in the difference of two ranks, as in RankNet (Burges and others), and is
// lowered by gradient descent with Adam (Kingma and Ba). Seeded, so always the same.
#pragma once

#include <span>

#include "fit/duels.hpp"
#include "search/distance_model.hpp"

namespace shortcube {

DistanceModel fitted_model(std::span<const Duel> duels, size_t input_count,
                           const StageTuning& tuning);

}  // namespace shortcube
