// What colours/ makes of measured colours, as a cube or a refusal that a person can act on.
#pragma once

#include <string_view>

#include "colours/readings.hpp"
#include "shortcube/shortcube.hpp"

namespace shortcube {

// The colours get the letters that they have on a cube with white on top and green in front.
// `order` is that of the faces. Throws InputError, with the likeliest cube.
CubeReading read_measured(const colours::Samples& given, std::string_view order);

}  // namespace shortcube
