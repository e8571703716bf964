// `shortcube bench`: runs the chain on seeded cubes and reports on each stage.
#pragma once

#include <span>
#include <string_view>

#include "platform/twin.hpp"

namespace shortcube::lab {

// Takes the words after `bench`. Throws what the library does.
extern "C" void shortcube_bench(std::span<const std::string_view> words);
SHORTCUBE_DECLARE_TWIN(shortcube_bench);

}  // namespace shortcube::lab
