// TEST(name) { CHECK(condition); CHECK_EQ(actual, expected); } A failed check ends its test.
#pragma once

#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace harness {

struct Test {
  const char* name;
  void (*run)();
};

inline std::vector<Test>& tests() {
  static std::vector<Test> all;
  return all;
}

inline bool add(Test test) noexcept {
  tests().push_back(test);
  return true;
}

inline void check(bool holds, const std::string& what, const char* file, int line) {
  if (!holds) throw std::logic_error(std::string(file) + ":" + std::to_string(line) + ": " + what);
}

template <class Actual, class Expected>
void check_equal(const Actual& actual, const Expected& expected, const char* file, int line) {
  if (actual == expected) return;
  std::ostringstream text;
  text << "got " << actual << ", expected " << expected;
  check(false, text.str(), file, line);
}

}  // namespace harness

#define TEST(name)                                              \
  static void name();                                           \
  static const bool name##_added = harness::add({#name, name}); \
  static void name()
#define CHECK(...) harness::check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define CHECK_EQ(actual, expected) harness::check_equal(actual, expected, __FILE__, __LINE__)
