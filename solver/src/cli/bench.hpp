// `shortcube bench`: runs the chain on seeded cubes and reports on each stage.
#pragma once

#include <span>
#include <string_view>

namespace shortcube::cli {

// Takes the words after `bench`. Throws std::invalid_argument or TableError.
int run_bench(std::span<const std::string_view> arguments);

}  // namespace shortcube::cli
