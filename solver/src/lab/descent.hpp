// Fits an estimate so that winners outrank their rivals.
//
// The loss is logistic in the difference of two ranks, as in RankNet (Burges and others), and is
// lowered by gradient descent with Adam (Kingma and Ba). Seeded, so always the same.
#pragma once

#include <span>

#include "lab/duels.hpp"
#include "search/estimate.hpp"

namespace shortcube::lab {

Estimate fitted_estimate(std::span<const Duel> duels, size_t input_count, Setback setback);

}  // namespace shortcube::lab
