#include "solve/passes.hpp"

#include <new>

#include "cube/scrambles.hpp"

namespace shortcube {
namespace {

// A beam comes back empty if it circles near its goal, or no cube of the pool can start it.
// Symmetric cubes do both. So later tries remember where they have been, and begin with more and
// more random moves, which spoil whatever was special.
constexpr auto kStirringByTry = std::to_array<size_t>({0, 0, 1, 2, 3, 4, 6, 10, 20, 20});

// A long solve first banks a good answer with this share of its time.
constexpr double kBankingShare = 1.0 / 40;
constexpr double kShortestBankingPass = 0.25;  // seconds
constexpr size_t kSymmetricBankingWidth = 2000;

// Tables are read before the wide pass, rather than during it, if that takes this many seconds...
constexpr double kNoticeableReading = 1;
// ...and not at all if it takes more than this share of the time.
constexpr double kMostReadingShare = 0.75;

void run_until_found(const Chain& chain, const Cube7& cube, const Limits& limits,
                     const OnSolution& on_solution) {
  Pass pass{limits};
  Random random(0);
  bool found = false;
  for (const size_t stirring : kStirringByTry) {
    if (found || limits.deadline.has_passed()) return;
    const Moves stir = random_moves(random, stirring, chain.puzzle().moves & kOuterAndWideTurns);
    try {
      chain.run(moved(cube, stir), pass, [&](Solution solution) {
        found = true;
        Moves& first = solution.steps.front().moves;
        first.insert(first.begin(), stir.begin(), stir.end());
        solution.shorten(chain.puzzle(), limits.metric);
        on_solution(solution);
      });
      pass.remembers = true;
    } catch (const std::bad_alloc&) {
      pass.limits.memory /= 3;
    }
  }
}

bool is_symmetric(const Puzzle& puzzle, const Cube7& cube) {
  for (int index = 1; index < kSymmetries; ++index) {
    if (puzzle.are_alike(Symmetry::at(index)(cube), cube)) return true;
  }
  return false;
}

// On a slow disk the time of a pass cannot be foreseen, so each is a few times as wide as the last,
// and finds in memory what that one read.
void run_growing_passes(const Chain& chain, const Cube7& cube, Limits limits,
                        const OnSolution& on_solution) {
  constexpr size_t kGrowth = 3;
  for (limits.width = kNarrowWidth * kGrowth;
       !limits.deadline.has_passed() && limits.width < limits.memory / sizeof(Node);
       limits.width *= kGrowth) {
    run_until_found(chain, cube, limits, on_solution);
  }
}

}  // namespace

void run_passes(const Chain& chain, const Disk& disk, const Cube7& cube, const Limits& limits,
                const OnSolution& on_solution) {
  if (limits.deadline.has_passed()) return;
  if (limits.width == 0) {
    if (const double reading = disk.seconds_to_read(); reading > kNoticeableReading) {
      const Deadline read_by = limits.deadline.share(kMostReadingShare);
      if (reading > read_by.seconds_left())
        return run_growing_passes(chain, cube, limits, on_solution);
      disk.read_all(read_by);
    }
    Limits banking = limits.share(kBankingShare);
    if (banking.deadline.seconds_left() >= kShortestBankingPass) {
      run_until_found(chain, cube, banking, on_solution);
    } else if (is_symmetric(chain.puzzle(), cube)) {
      // Its beams fill with mirror images, so the narrow pass did badly and the wide one may fail.
      banking = limits;
      banking.width = kSymmetricBankingWidth;
      run_until_found(chain, cube, banking, on_solution);
    }
  }
  run_until_found(chain, cube, limits, on_solution);
}

}  // namespace shortcube
