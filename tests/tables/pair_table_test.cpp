// Numberings and tables of two small coordinates, against the cubes themselves.
#include "tables/pair_table.hpp"

#include <map>
#include <set>

#include "cube/scrambles.hpp"
#include "reduction/keys.hpp"
#include "tables/child_remoteness.hpp"
#include "temporary_folder.hpp"

namespace shortcube {
namespace {

// These keep the side centres in vertical bars.
constexpr MoveSet kBarMoves =
    (kMovesOfFive & kHalfTurns & ~moves_on(kUD)) | (kOuterTurns & moves_on(kUD));
constexpr Coordinate kBars{"bars", [](const Cube& cube, Symmetry) {
                             return centre_pattern(cube, kRL) << 16 | centre_pattern(cube, kFB);
                           }};
constexpr Coordinate kUpX{
    "up-x", [](const Cube& cube, Symmetry) { return slots_with_colour(cube[kXCentres], kU); }};

struct Small {
  harness::TemporaryFolder folder;
  TableStore store{folder.path, TableStore::Mode::kBuild};
  Space space{"small", kBarMoves, kOuterTurns, {kUD, 4}};
  Numbering bars{space, kBars, store};
  Numbering up_x{space, kUpX, store};

  uint32_t bars_of(const Cube& cube) const { return bars.number_of(kBars.key_of(cube, {})); }
  uint32_t up_x_of(const Cube& cube) const { return up_x.number_of(kUpX.key_of(cube, {})); }
};

struct Reached {
  Cube cube;
  int distance;
};

std::vector<Reached> every_pair() {
  std::vector<Reached> reached{{Cube::solved(), 0}};
  const auto keys = [](const Cube& cube) {
    return std::pair(kBars.key_of(cube, {}), kUpX.key_of(cube, {}));
  };
  std::set seen{keys(Cube::solved())};
  for (size_t next = 0; next < reached.size(); ++next) {
    for (const Move move : moves_in(kBarMoves)) {
      const Cube cube = moved(reached[next].cube, move);
      if (seen.insert(keys(cube)).second) reached.push_back({cube, reached[next].distance + 1});
    }
  }
  return reached;
}

}  // namespace

TEST(symmetry_codes_multiply_as_their_symmetries_do) {
  Random random(4);
  const Cube cube = moved(Cube::solved(), random_moves(random, 40, kMovesOfFive));
  const SymmetryGroup group{kRL, 5};
  for (uint32_t first = 0; first < group.size(); ++first) {
    for (uint32_t second = 0; second < group.size(); ++second) {
      const uint32_t both = with_symmetry(first, second);
      CHECK(group.image(both, cube) == group.image(second, group.image(first, cube)));
      CHECK_EQ(without_symmetry(both, second), first);
    }
  }
}

TEST(a_row_of_children_holds_what_the_table_says_of_each) {
  Small small;
  constexpr Coordinate kFourX{"four-x", [](const Cube& cube, Symmetry view) {
                                return slots_with_colour(cube[kXCentres], view(kU));
                              }};
  for (const MoveSet moves :
       {kOuterTurns | kCoreTurns, kMovesOfFive, kAllMoves}) {  // rows in 1, 2 and 4 parts
    const Space space{"rows" + std::to_string(count_of(moves)), moves, kOuterTurns, {kUD, 4}};
    const Numbering numbering(space, kFourX, small.store);
    const RemotenessTable table(space, numbering, nullptr, 0.6F, small.store);
    const ChildRemoteness rows(space, numbering, table, small.store);
    for (uint32_t number = 0; number < numbering.size(); number += 3) {
      ChildRemoteness::Row row{};
      rows.read(number, row);
      for (int branch = 0; branch <= space.move_count(); ++branch) {
        const uint32_t child = numbering.child(number, branch);
        CHECK_EQ(row[branch], table.entry(table.index(child, child)));
      }
    }
  }
}

TEST(a_numbering_moves_as_the_cube_does) {
  const Small small;
  CHECK_EQ(small.bars.value_count(), 36U);
  CHECK_EQ(small.up_x.value_count(), 70U);
  CHECK_EQ(small.up_x.number_of(0b111), Numbering::kNone);
  Random random(5);
  Cube cube = Cube::solved();
  uint32_t number = small.up_x_of(cube);
  for (const Move move : random_moves(random, 500, kBarMoves)) {
    cube = moved(cube, move);
    number = small.up_x.child(number, small.space.branch_of(move));
    CHECK_EQ(std::ranges::min(small.up_x.aliases(number)), small.up_x_of(cube));
  }
}

TEST(tables_agree_with_a_search_over_whole_cubes) {
  Small small;
  const DistanceTable distances(small.space, small.up_x, small.bars, small.store);
  const RemotenessTable remoteness(small.space, small.bars, &small.up_x, 0.001F, small.store);
  std::map<int, std::pair<int, int>> range_at;  // of remoteness, by distance
  const std::vector<Reached> pairs = every_pair();
  CHECK_EQ(pairs.size(), 36U * 70);
  for (const auto& [cube, distance] : pairs) {
    CHECK_EQ(distances.at(small.up_x_of(cube), small.bars_of(cube)), distance);
    const int value = remoteness.entry(remoteness.index(small.bars_of(cube), small.up_x_of(cube)));
    CHECK_EQ(value == 0, distance == 0);
    auto& [least, most] = range_at.try_emplace(distance, value, value).first->second;
    least = std::min(least, value);
    most = std::max(most, value);
  }
  // With so little survival, no number of longer paths makes up for one move more.
  for (int distance = 1; distance <= 4; ++distance) {
    CHECK(range_at.at(distance - 1).second < range_at.at(distance).first);
  }
}

TEST(numbers_out_of_range_stay_inside_a_table) {
  Small small;
  const RemotenessTable table(small.space, small.bars, &small.up_x, 0.5F, small.store);
  Random random(6);
  for (int trial = 0; trial < 1000; ++trial) {
    const auto wild = static_cast<uint32_t>(random.next());
    CHECK(table.index(wild, ~wild) < table.size());
    CHECK(small.bars.child(wild, 3) < small.bars.size());
  }
}

TEST(a_hash_table_with_no_empty_place_is_not_searched_to_its_end) {
  const std::vector<Keyed> zeroed(1 << 20, Keyed{0, 0});
  CHECK((place_of(zeroed, 7) - first_place(zeroed, 7)) % zeroed.size() < 1000);
}

TEST(lanes_read_tables_and_comparisons_one_by_one) {
  const std::array<uint8_t, 12> bytes{9, 200, 7, 255, 5, 4, 3, 2, 1};
  const std::array indexes{3U, 1U, 0U, 8U, 8U, 2U, 4U, 7U};
  const Words read = gather(bytes.data(), indexes.data());
  for (int lane = 0; lane < kLanes; ++lane) CHECK_EQ(read[lane], uint32_t{bytes[indexes[lane]]});
  constexpr uint32_t kEveryLane = (1U << kLanes) - 1;
  CHECK_EQ(bits_of(to_floats(read) > 6.5F), 0b00100111U & kEveryLane);
  CHECK_EQ(bits_of(at_most(read, 5) == 5), 0b01100111U & kEveryLane);
}

}  // namespace shortcube
