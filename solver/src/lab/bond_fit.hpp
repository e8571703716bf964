// Fits the weights of the bond shapes, so that a scrambled cube's best-scored neighbour is the one
// that it came from.
//
// If the score were the logarithm of how likely a scramble is to make a position, its softmax over
// the neighbours would be the exact chance of each. So this is a multinomial logistic regression.
#pragma once

#include <string>

namespace shortcube::lab {

// The text of direct/bond_weights.hpp. Seeded, so always the same.
std::string fitted_bond_weights();

}  // namespace shortcube::lab
