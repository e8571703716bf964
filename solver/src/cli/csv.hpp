// A batch's replies as a table. Each line ends with a line feed.
#pragma once

#include <string>

#include "json/json.hpp"

namespace shortcube::cli {

std::string csv_header();
std::string csv_row(const Json& reply);

}  // namespace shortcube::cli
