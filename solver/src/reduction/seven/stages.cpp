#include "reduction/stages.hpp"

#include "reduction/inner_cube.hpp"
#include "reduction/seven/weights.hpp"

namespace shortcube::seven {

std::vector<Stage> stages() {
  const std::vector<Stage> own{
      STAGE(inner_axis),         // R's and L's inner centres on their axis
      STAGE(ring),               // their other centres on four faces
      STAGE(first_axis),         // and then on that axis
      STAGE(inner_axes),         // the other inner centres, and the inner wings' parity
      STAGE(other_axes),         // all other centres, and the outer wings' parity
      STAGE(inner_orientation),  // the 5x5's last three stages, of which the last is cut in two
      STAGE(inner_gathering),
      STAGE(inner_sides),
      STAGE(inner_pairing),  // reduced to a 5x5
  };
  return followed_by_five(with_weights(kWeights, own));
}

}  // namespace shortcube::seven
