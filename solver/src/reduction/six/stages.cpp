#include "reduction/stages.hpp"

#include "reduction/inner_cube.hpp"
#include "reduction/six/weights.hpp"

namespace shortcube::six {

std::vector<Stage> stages() {
  const std::vector<Stage> own{
      STAGE(inner_axis),         // two colours' inner centres on an axis
      STAGE(ring),               // their other centres on four faces
      STAGE(first_axis),         // and then on that axis
      STAGE(other_axes),         // all other centres, and both wing parities
      STAGE(inner_orientation),  // the 4x4's last three stages
      STAGE(inner_gathering),
      STAGE(inner_pairing),  // reduced to a 5x5
  };
  return followed_by_five(with_weights(kWeights, own));
}

}  // namespace shortcube::six
