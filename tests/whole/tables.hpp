#pragma once

#include <cstdlib>
#include <filesystem>

#include "harness.hpp"

namespace shortcube {

// The generated tables' folder.
inline std::filesystem::path tables() {
  const char* folder = std::getenv("SHORTCUBE_TEST_TABLES");
  CHECK(folder != nullptr);
  return folder;
}

}  // namespace shortcube
