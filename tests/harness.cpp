// Runs every test, or those whose names contain the first argument.
#include "harness.hpp"

#include <iostream>
#include <string_view>

int main(int argc, char** argv) {
  const std::string_view filter = argc > 1 ? argv[1] : "";
  int passed = 0;
  int failed = 0;
  for (const harness::Test& test : harness::tests()) {
    if (std::string_view(test.name).find(filter) == std::string_view::npos) continue;
    try {
      test.run();
      ++passed;
    } catch (const std::exception& error) {
      std::cout << "FAILED " << test.name << ": " << error.what() << '\n';
      ++failed;
    }
  }
  std::cout << passed << " passed, " << failed << " failed\n";
  return failed == 0 && passed > 0 ? 0 : 1;
}
