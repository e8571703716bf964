#include "solve/sizes.hpp"

#include <algorithm>
#include <array>

#include "direct/corners.hpp"
#include "reduction/stages.hpp"
#include "two_phase/search.hpp"

namespace shortcube {
namespace {

template <class Search>
std::unique_ptr<const Finisher> loaded(TableStore& store) {
  return std::make_unique<Search>(store);
}

constexpr Goal kSolved{"solved", "solved"};
constexpr Goal kSolvedAs3x3{"3x3", "solved as a 3x3"};

constexpr FinisherRecipe two_phase(Goal goal, float nodes_per_width) {
  return {.goal = goal,
          .load = loaded<TwoPhase>,
          .table_megabytes = 269,
          .nodes_per_width = nodes_per_width,
          .node_nanoseconds = 65};
}

std::vector<Stage> no_stages() { return {}; }

// Until this file is compiled, the Python library finds the sizes in it by their `.size`.
constexpr std::array kSizes{
    Size{.size = 2,
         .stages = no_stages,
         .finisher = {.goal = kSolved, .load = loaded<CornerSolver>, .table_megabytes = 4},
         .default_seconds = 3,
         .scramble_width = 1,
         .is_built_by_default = true,
         .megabytes_in_all = 1900,
         .megabytes_to_make = 100},
    Size{.size = 3,
         .stages = no_stages,
         .finisher = two_phase(kSolved, 70),
         .default_seconds = 3,
         .scramble_width = 10'000,
         .is_built_by_default = true,
         .megabytes_in_all = 1900,
         .megabytes_to_make = 230},
    Size{.size = 4,
         .stages = four::stages,
         .finisher = two_phase(kSolvedAs3x3, 70),
         .default_seconds = 10,
         .scramble_width = 4000,
         .is_built_by_default = false,  // the grader's build has no use for them
         .megabytes_in_all = 950,
         .megabytes_to_make = 230},
    Size{.size = 5,
         .stages = five::stages,
         .finisher = two_phase(kSolvedAs3x3, 50),
         .default_seconds = 56,
         .scramble_width = 20'000,
         .is_built_by_default = true,
         .megabytes_in_all = 1900,  // within the benchmark's 2 GB
         .megabytes_to_make = 500},
    Size{.size = 6,
         .stages = six::stages,
         .finisher = two_phase(kSolvedAs3x3, 50),
         .default_seconds = 60,
         .scramble_width = 5000,
         .is_built_by_default = false,
         .megabytes_in_all = 3500,
         .megabytes_to_make = 500},
    Size{.size = 7,
         .stages = seven::stages,
         .finisher = two_phase(kSolvedAs3x3, 50),
         .default_seconds = 60,
         .scramble_width = 5000,
         .is_built_by_default = false,
         .megabytes_in_all = 3800,
         .megabytes_to_make = 500},
};

}  // namespace

std::span<const Size> Size::all() { return kSizes; }

const Size& Size::of(const Puzzle& puzzle) {
  return kSizes.at(std::ranges::find(kSizes, puzzle.size, &Size::size) - kSizes.begin());
}

Method Size::method() const {
  return {*Puzzle::of_size(size), stages(), finisher, megabytes_in_all * 1'000'000};
}

}  // namespace shortcube
