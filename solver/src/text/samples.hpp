// A state as measured colours: three numbers or a hex code for each sticker, in a list, numbered
// from 1, or face by face under their names. Brackets, quotes and commas do not matter.
#pragma once

#include <optional>
#include <string_view>

#include "colours/readings.hpp"

namespace shortcube {

struct WrittenSamples {
  colours::Samples samples;
  bool has_order;  // not if the faces are named
};

// Nothing if the text is of another form. Throws InputError if it is of this one, but is faulty.
std::optional<WrittenSamples> read_samples(std::string_view text);

// How many colours it has, if it is of this form, whole or not. It may be faulty.
std::optional<size_t> samples_so_far(std::string_view text);

}  // namespace shortcube
