// The stages that reduce each large cube to a 3x3, in order, with their fitted weights.
#pragma once

#include <vector>

#include "search/stage.hpp"

namespace shortcube {

namespace four {
std::vector<Stage> stages();
}

namespace five {
std::vector<Stage> stages();
}

namespace six {
std::vector<Stage> stages();
}

namespace seven {
std::vector<Stage> stages();
}

}  // namespace shortcube
