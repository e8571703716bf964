// The 2x2 solver and the short search, on the generated tables.
#include <algorithm>
#include <fstream>
#include <iterator>
#include <map>

#include "cube/scrambles.hpp"
#include "direct/short_search.hpp"
#include "harness.hpp"
#include "tables/table_file.hpp"
#include "temporary_folder.hpp"
#include "text/refusal.hpp"
#include "whole/tables.hpp"

namespace shortcube {
namespace {

namespace fs = std::filesystem;

constexpr MoveSet kSlices = kAllMoves & ~kOuterAndWideTurns;

std::string contents_of(const fs::path& path) {
  std::string bytes(fs::file_size(path), '\0');
  std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  return bytes;
}

Cube scrambled(Random& random, size_t length, MoveSet moves) {
  return moved(Cube::solved(), random_moves(random, length, moves & kMovesOfFive));
}

bool corner_faces_are_plain(const Cube& cube) {
  const auto& points = slot_points(kCorners);
  std::map<Face, Face> colours;
  for (int slot = 0; slot < kSlots; ++slot) {
    const Face colour = face_at(points[cube[kCorners][slot]]);
    if (colours.emplace(face_at(points[slot]), colour).first->second != colour) return false;
  }
  return true;
}

// Checks the answer, and returns its length.
size_t shortest(const ShortSearch& search, const Cube& cube, MoveSet metric) {
  const ShortResult result = search.solve(cube, metric, {});
  const Moves moves = result.moves.value_or(Moves{});
  CHECK(moved(cube, moves) == Cube::solved());
  CHECK_EQ(std::ssize(moves), result.lower_bound);
  for (const Move move : moves) CHECK(contains(metric, move));
  return moves.size();
}

}  // namespace

TEST(the_2x2_table_has_the_known_counts_at_each_distance) {
  const std::string file = contents_of(tables() / "2x2.table");
  std::vector<int> counts(12);
  for (size_t at = sizeof(TableHeader); at + kTablePadding < file.size(); ++at)
    ++counts.at(file[at]);
  CHECK(counts ==
        std::vector{1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644});
}

TEST(corners_are_solved_in_any_orientation_and_no_longer_than_scrambled) {
  TableStore store(tables(), TableStore::Mode::kRead);
  const CornerSolver solver(store);
  Random random(1);
  for (size_t length = 0; length < 200; ++length) {
    const Cube cube = scrambled(random, length, kAllMoves);
    const Moves moves = solver.solve(cube).value();
    CHECK(corner_faces_are_plain(moved(cube, moves)));
    CHECK(moves.size() <= std::min<size_t>(length, 11));
    CHECK(std::ranges::all_of(moves, &Move::is_outer));
  }
}

TEST(the_short_search_agrees_with_breadth_first_search) {
  TableStore store(tables(), TableStore::Mode::kRead);
  const ShortSearch search(store, five_by_five());
  for (const MoveSet metric : {kAllMoves, kOuterAndWideTurns}) {
    std::map<uint64_t, size_t> distances{{hash_of(Cube::solved()), 0}};
    std::vector<Cube> queue{Cube::solved()};
    for (size_t next = 0; next < queue.size(); ++next) {
      const size_t distance = distances.at(hash_of(queue[next])) + 1;
      for (const Move move : moves_in(metric & kMovesOfFive)) {
        const Cube cube = moved(queue[next], move);
        if (!distances.emplace(hash_of(cube), distance).second) continue;
        if (distance < 3) queue.push_back(cube);
        if (distances.size() % 499 == 2) CHECK_EQ(shortest(search, cube, metric), distance);
      }
    }
  }
}

TEST(short_scrambles_get_answers_no_longer) {
  TableStore store(tables(), TableStore::Mode::kRead);
  const ShortSearch search(store, five_by_five());
  Random random(2);
  for (size_t trial = 0; trial < 36; ++trial) {
    const size_t length = trial % 9;
    for (const MoveSet moves : {kAllMoves, kOuterTurns, kHalfTurns, kSlices}) {
      CHECK(shortest(search, scrambled(random, length, moves), kAllMoves) <= length);
    }
    const Cube cube = scrambled(random, length, kOuterAndWideTurns);
    CHECK(shortest(search, cube, kOuterAndWideTurns) <= length);
  }
  CHECK(shortest(search, scrambled(random, 10, kOuterTurns), kAllMoves) <= 10);
}

// They ask the filters of the 4x4 and the 5x5, so they need no tables of their own.
TEST(short_scrambles_of_large_cubes_get_answers_no_longer) {
  TableStore store(tables(), TableStore::Mode::kRead);
  Random random(6);
  for (const int size : {6, 7}) {
    const Puzzle& puzzle = *Puzzle::of_size(size);
    const ShortSearch search(store, puzzle);
    for (size_t trial = 0; trial < 12; ++trial) {
      const MoveSet metric = trial % 2 == 0 ? kAllMoves : kOuterAndWideTurns;
      const size_t length = 1 + trial / 2;
      const Cube7 cube = moved(Cube7(), random_moves(random, length, metric & puzzle.moves));
      const Moves moves = search.solve(cube, metric, {}).moves.value_or(Moves{});
      CHECK(moves.size() <= length && puzzle.are_alike(moved(cube, moves), Cube7()));
      for (const Move move : moves) CHECK(contains(metric & puzzle.moves, move));
    }
  }
}

// Its 3x3 takes more than ten outer turns, which must not rule it out.
TEST(a_middle_layer_is_one_move_when_the_3x3_prunes) {
  TableStore store(tables(), TableStore::Mode::kRead);
  const ShortSearch search(store, five_by_five());
  Random random(5);
  for (int trial = 0; trial < 12; ++trial) {
    CHECK(shortest(search, scrambled(random, 9, kOuterTurns | kCoreTurns), kAllMoves) <= 9);
  }
}

TEST(a_commutator_that_moves_only_centres_is_found) {
  TableStore store(tables(), TableStore::Mode::kRead);
  const Move up = Move::of(kUD, kNear, 1);
  const Move right = Move::of(kRL, kNearInner, 1);
  const Move left = Move::of(kRL, kFarInner, 1);
  const Cube cube = moved(Cube::solved(), Moves{up, right, up.inverse(), left, up, right.inverse(),
                                                up.inverse(), left.inverse()});
  CHECK(cube[kWings] == Slots::identity() && cube != Cube::solved());
  CHECK(shortest(ShortSearch(store, five_by_five()), cube, kAllMoves) <= 8);
}

TEST(the_lower_bound_says_how_far_the_short_search_got) {
  TableStore store(tables(), TableStore::Mode::kRead);
  const ShortSearch search(store, five_by_five());
  Random random(3);
  const ShortResult dismissed = search.solve(scrambled(random, 60, kAllMoves), kAllMoves, {});
  CHECK(!dismissed.moves && dismissed.lower_bound == ShortSearch::kLongest + 1);
  const Cube hard = scrambled(random, 60, kSlices);
  for (const ShortLimits& limits : {ShortLimits{.nodes = 1000}, ShortLimits{.deadline = 0}}) {
    const ShortResult stopped = search.solve(hard, kAllMoves, limits);
    CHECK(!stopped.moves && stopped.lower_bound <= ShortSearch::kLongest);
  }
}

TEST(damaged_tables_give_no_wrong_answer) {
  Random random(4);
  for (const std::string damaged : {"2x2", "run-hash", "near-3x3", "near-5x5"}) {
    for (const char filling : {'\x00', '\x03', '\xFF'}) {
      const harness::TemporaryFolder folder;
      for (const std::string name : {"2x2", "run-hash", "near-3x3", "near-5x5", "near-edges-5x5"}) {
        const std::string file = name + ".table";
        if (name != damaged) {
          fs::create_symlink(fs::absolute(tables() / file), folder.path / file);
          continue;
        }
        std::string bytes = contents_of(tables() / file);
        std::fill(bytes.begin() + sizeof(TableHeader), bytes.end(), filling);
        std::ofstream(folder.path / file, std::ios::binary) << bytes;
      }
      TableStore store(folder.path, TableStore::Mode::kRead);
      const Cube cube = scrambled(random, 7, kAllMoves);
      try {
        const ShortResult result =
            ShortSearch(store, five_by_five()).solve(cube, kAllMoves, {.nodes = 5000});
        CHECK(!result.moves || moved(cube, *result.moves) == Cube::solved());
        const std::optional<Moves> turns = CornerSolver(store).solve(cube);
        CHECK(!turns || corner_faces_are_plain(moved(cube, *turns)));
      } catch (const TableError& error) {
        CHECK_HAS(std::string(error.what()), damaged + ".table is damaged");
      }
    }
  }
}

}  // namespace shortcube
