#include "solve/methods.hpp"

#include <algorithm>

#include "direct/corners.hpp"
#include "reduction/stages.hpp"
#include "two_phase/search.hpp"

namespace shortcube {
namespace {

template <class Search>
std::unique_ptr<const Finisher> loaded(TableStore& store) {
  return std::make_unique<Search>(store);
}

FinisherRecipe two_phase(std::string_view goal, float nodes_per_width) {
  return {.goal = goal,
          .load = loaded<TwoPhase>,
          .nodes_per_width = nodes_per_width,
          .node_nanoseconds = 65};
}

std::vector<Stage> no_stages() { return {}; }

struct Entry {
  int size;
  std::vector<Stage> (*stages)();
  FinisherRecipe finisher;
  MemoryNeeds memory;
  size_t bytes_in_all = 1'900'000'000;  // within the benchmark's 2 GB
};

Entry entry_for(const Puzzle& puzzle) {
  const std::array entries{
      Entry{2, no_stages, {"solved", loaded<CornerSolver>}, {20, 100}},
      Entry{3, no_stages, two_phase("solved", 70), {300, 500}},
      Entry{4, four::stages, two_phase("solved as a 3x3", 70), {600, 800}, 950'000'000},
      Entry{5, five::stages, two_phase("solved as a 3x3", 50), {1400, 1800}},
  };
  return entries.at(std::ranges::find(entries, puzzle.size, &Entry::size) - entries.begin());
}

}  // namespace

Method method_for(const Puzzle& puzzle) {
  const Entry entry = entry_for(puzzle);
  return {puzzle, entry.stages(), entry.finisher, entry.bytes_in_all};
}

MemoryNeeds memory_for(const Puzzle& puzzle) { return entry_for(puzzle).memory; }

}  // namespace shortcube
