#include "reduction/five/stages.hpp"

#include "reduction/five/weights.hpp"

// Declares the function that a stage's file defines, and calls it.
#define STAGE(name)      \
  [] {                   \
    extern Stage name(); \
    return name();       \
  }()

namespace shortcube::five {

std::vector<Stage> stages() {
  std::vector<Stage> all{
      STAGE(first_axis),   // R's and L's centres on their axis
      STAGE(other_axes),   // the other centres, and wing parity
      STAGE(orientation),  // edge pieces oriented
      STAGE(gathering),    // four edges' pieces in one slice
      STAGE(pairing),      // reduced
  };
  for (Stage& stage : all) stage.weights = Weights::among(kWeights, stage.space.name);
  return all;
}

}  // namespace shortcube::five
