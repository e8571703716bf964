#include "search/best.hpp"

#include "harness.hpp"
#include "text/notation.hpp"

namespace shortcube {

TEST(best_keeps_the_shortest_different_solutions) {
  std::string told;
  const auto text_of = [](const Solution& solution) {
    Symmetry held;
    return written(solution.moves(), held) + ", ";
  };
  Best best([&](const Solution& solution) { told += text_of(solution); }, 3);
  for (const char* moves : {"F U F U F U F", "R L U", "L R U", "R U L", "F U F U F U F", "U F R B",
                            "D F R B", "B U F", "R U L"}) {
    best.offer({{Step{{}, searched(read_turns(moves, 5), five_by_five())}}});
  }
  CHECK_EQ(told, "F U F U F U F, R L U, R U L, U F R B, B U F, ");
  std::string kept;
  for (const Solution& solution : best.all()) kept += text_of(solution);
  CHECK_EQ(kept, "R L U, R U L, B U F, ");
  CHECK_EQ(best.length_to_beat(), 3U);
}

}  // namespace shortcube
