#include "reduction/stages.hpp"

#include "reduction/five/weights.hpp"
#include "reduction/stage_list.hpp"

namespace shortcube::five {

std::vector<Stage> stages() {
  const std::vector<Stage> all{
      STAGE(first_axis),   // R's and L's centres on their axis
      STAGE(other_axes),   // the other centres, and wing parity
      STAGE(orientation),  // edge pieces oriented
      STAGE(gathering),    // four edges' pieces in one slice
      STAGE(pairing),      // reduced
  };
  return with_weights(kWeights, all);
}

}  // namespace shortcube::five
