#include "reduction/stages.hpp"

#include "reduction/four/weights.hpp"
#include "reduction/stage_list.hpp"

namespace shortcube::four {

std::vector<Stage> stages() {
  const std::vector<Stage> all{
      STAGE(axes),         // centres on their axes, and wing parity
      STAGE(orientation),  // wings oriented
      STAGE(gathering),    // four edges' pieces in one slice
      STAGE(pairing),      // reduced
  };
  return with_weights(kWeights, all);
}

}  // namespace shortcube::four
