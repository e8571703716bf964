// `--picture`: an answer as one page to print, for someone who knows no notation.
#pragma once

#include <filesystem>

#include "json/json.hpp"

namespace shortcube::cli {

// The file is replaced whole, or not at all.
void write_sheet(const Json& answer, const std::filesystem::path& path);

}  // namespace shortcube::cli
