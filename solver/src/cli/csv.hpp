// A batch's replies as a table. Each line ends with a line feed.
#pragma once

#include <string>

#include "json/json.hpp"

namespace shortcube::cli {

std::string csv_header();
// One, or one for each of its answers.
std::string csv_rows(const Json& reply);

}  // namespace shortcube::cli
