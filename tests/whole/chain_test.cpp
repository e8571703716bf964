// The stages on the generated tables, judged on the stickers.
#include "search/chain.hpp"

#include <numeric>
#include <set>

#include "cube/scrambles.hpp"
#include "lab/duels.hpp"
#include "solve/passes.hpp"
#include "solve/problem.hpp"
#include "solve/sizes.hpp"
#include "text/notation.hpp"
#include "whole/tables.hpp"

namespace shortcube {
namespace {

constexpr int kStages = 5;

const Chain& chain() {
  static TableStore store(tables(), TableStore::Mode::kRead);
  static const Chain loaded(Size::of(five_by_five()).method(), store);
  return loaded;
}

Stickers stickers_after(const Moves& scramble, const Partial& partial) {
  Moves moves = scramble;
  moves.insert(moves.end(), partial.moves().begin(), partial.moves().end());
  std::vector<Turn> turns;
  for (const Move move : moves) {
    const Move held = partial.frame(move);
    for (int layer = 1; layer <= 5; ++layer) {
      const int quarters = quarters_of_layer(held.twist(), std::array{3, 2, 0, -2, -3}[layer - 1]);
      if (quarters != 0) turns.push_back({static_cast<Face>(held.axis()), layer, layer, quarters});
    }
  }
  return after(solved_stickers(5), turns);
}

Face colour_at(const Stickers& stickers, const Point& point) {
  return static_cast<Face>(kFaceLetters.find(stickers[sticker_at(point, 5)]));
}

template <class Test>
bool every_centre(Test test) {
  return std::ranges::all_of(slot_points(kXCentres), test) &&
         std::ranges::all_of(slot_points(kTCentres), test);
}

// The colours of a wing, or of the middle edge beside it: U/D sticker first, and F/B sticker last.
std::vector<Face> edge_colours(const Stickers& stickers, Point point, bool middle) {
  std::vector<Face> colours;
  for (int& step : point) step = middle && std::abs(step) == kSecondLayer ? 0 : step;
  for (const Axis axis : {kUD, kRL, kFB}) {
    Point sticker = point;
    sticker[axis] += point[axis] / kOuterLayer;
    if (std::abs(point[axis]) == kOuterLayer) colours.push_back(colour_at(stickers, sticker));
  }
  return colours;
}

bool meets_goal(int stage, const Stickers& stickers) {
  const auto colour = [&](const Point& point) { return colour_at(stickers, point); };
  const auto is_paired = [&](const Point& wing) {
    return edge_colours(stickers, wing, false) == edge_colours(stickers, wing, true);
  };
  const auto& wings = slot_points(kWings);
  if (stage == 1) {
    return every_centre([&](const Point& at) {
      return (axis_of(colour(at)) == kRL) == (axis_of(face_at(at)) == kRL);
    });
  }
  if (stage == 2) {
    return every_centre(
        [&](const Point& at) { return axis_of(colour(at)) == axis_of(face_at(at)); });
  }
  if (stage == 3) {  // an edge's three pieces all show its colours in one order
    std::set<std::vector<Face>> orders;
    for (const Point& wing : wings) {
      for (const bool middle : {false, true}) orders.insert(edge_colours(stickers, wing, middle));
    }
    return orders.size() == kEdges;
  }
  if (stage == 4) {  // the E slice holds the pieces of just four edges
    std::set<std::vector<Face>> edges;
    for (const Point& wing : std::span(wings).subspan(2L * kFirstSliceEdge)) {
      for (const bool middle : {false, true}) edges.insert(edge_colours(stickers, wing, middle));
    }
    return edges.size() == 4;
  }
  return every_centre([&](const Point& at) { return colour(at) == face_at(at); }) &&
         std::ranges::all_of(wings, is_paired);
}

}  // namespace

TEST(coordinates_have_their_known_sizes) {
  const std::vector<std::vector<size_t>> sizes{{735'471, 735'471, 10'626, 10'626, 10'626, 10'626},
                                               {12'870, 25'740},
                                               {2048, 2'704'156, 4900},
                                               {1225, 495, 490'050, 490'050, 1'470'150},
                                               {4900, 1296, 80'640, 80'640, 20'160, 13'824}};
  for (int stage = 0; stage < kStages; ++stage) {
    const std::vector<Numbering>& numberings = chain().stages()[stage].numberings;
    CHECK_EQ(numberings.size(), sizes[stage].size());
    for (size_t reading = 0; reading < numberings.size(); ++reading) {
      CHECK_EQ(numberings[reading].value_count(), sizes[stage][reading]);
    }
  }
}

TEST(every_cube_that_a_stage_hands_on_meets_its_goal) {
  Random random(10);
  Arena arena(16 << 20);
  for (const MoveSet metric : {kAllMoves, kOuterAndWideTurns}) {
    const Moves scramble = random_moves(random, 60, kMovesOfFive);
    Pool pool = Pool::of(five_by_five(), moved(Cube::solved(), scramble));
    for (int stage = 1; stage <= kStages; ++stage) {
      CHECK(!meets_goal(stage, stickers_after(scramble, pool[0])));
      Work work;
      pool = run_stage(chain().stages()[stage - 1],
                       stage < kStages ? &chain().stages()[stage] : nullptr, pool,
                       {.level_size = 20000, .pool_size = 60, .metric = metric}, arena, work);
      CHECK(pool.size() > 0);
      for (size_t place = 0; place < pool.size(); ++place) {
        const Partial partial = pool[place];
        CHECK(meets_goal(stage, stickers_after(scramble, partial)));
        for (const Move move : partial.moves()) CHECK(contains(metric, move));
      }
    }
  }
}

TEST(nodes_on_the_way_to_the_goal_outrank_their_rivals) {
  Random random(13);
  Arena arena(16 << 20);
  Pool pool = Pool::of(five_by_five(), moved(Cube::solved(), random_scramble(random)));
  for (int stage = 0; stage < kStages; ++stage) {
    const StageTables& tables = chain().stages()[stage];
    lab::Journal journal;
    Work work;
    pool = run_stage(tables, nullptr, pool, {10000, 2000}, arena, work,
                     std::bind_front(&lab::Journal::add, &journal));
    std::vector<lab::Duel> duels;
    journal.draw_duels(tables, random, duels);
    const auto estimate = [&](const lab::Contender& contender) {
      std::vector<Floats> inputs;
      for (const uint8_t value : contender.own) inputs.push_back(Floats{} + 1.0F * value);
      return tables.stage.weights.estimate(inputs)[0] - contender.bonus;
    };
    const size_t won = std::ranges::count_if(
        duels, [&](const lab::Duel& duel) { return estimate(duel.winner) < estimate(duel.rival); });
    CHECK(duels.size() > 1000 && won > duels.size() * 2 / 3);
  }
}

TEST(most_cubes_near_a_goal_have_more_promise_than_four_fifths_of_all_cubes) {
  Random random(14);
  for (const int stage : {2, 3}) {
    const StageTables& tables = chain().stages()[stage];
    const Space& space = tables.stage.space;
    for (size_t frame = 0; frame < tables.stage.frames.size(); ++frame) {
      const auto promises_after = [&](size_t moves) {
        std::vector<float> all(2000);
        for (float& promise : all) {
          Cube cube = moved(Cube::solved(), random_moves(random, 60, space.moves_after));
          cube = moved(cube, random_moves(random, 1, space.moves & ~space.moves_after));
          cube = moved(cube, random_moves(random, moves, space.moves));
          promise = tables.promise->of(tables.stage.frames[frame].inverse()(cube))[frame];
        }
        std::ranges::sort(all);
        return all;
      };
      const std::vector<float> far = promises_after(100);
      CHECK(promises_after(4)[800] > far[1600]);
      CHECK(std::abs(std::accumulate(far.begin(), far.end(), 0.0) / 2000 - 1) < 0.4);
    }
  }
}

TEST(a_screened_pool_stands_for_more_cubes_and_has_those_of_more_promise) {
  Random random(15);
  Arena arena(16 << 20);
  Work work;
  const std::vector<StageTables>& stages = chain().stages();
  const Pool scrambled = Pool::of(five_by_five(), moved(Cube::solved(), random_scramble(random)));
  const Pool first = run_stage(stages[0], nullptr, scrambled, {20'000, 20'000}, arena, work);
  const auto found_and_promise = [&](const StageTables* next) {
    const Pool pool = run_stage(stages[1], next, first, {20'000, 20'000}, arena, work);
    const Stretch longest = pool.of_length(pool.longest());
    double sum = 0;
    for (size_t place = longest.first; place < longest.end(); ++place) {
      const Promise::ByFrame promise = stages[2].promise->of(pool.cube_after(pool[place]));
      sum += (promise[0] + promise[1] + promise[2]) / 3;
    }
    return std::pair(pool.found() / pool.size(), sum / static_cast<double>(longest.size));
  };
  const auto [plain_found, plain_promise] = found_and_promise(nullptr);
  const auto [found, promise] = found_and_promise(&stages[2]);
  CHECK(plain_found == 1 && found >= 2);
  CHECK(promise > 2 * plain_promise);
}

TEST(a_fixed_width_gives_one_answer) {
  Random random(11);
  const Cube cube = moved(Cube::solved(), random_moves(random, 60, kOuterTurns | kWideTurns));
  std::array<Moves, 2> answers;
  for (Moves& answer : answers) {
    chain().run(cube, {{kNever, 5000, 100'000'000}},
                [&](const Solution& solution) { answer = solution.moves(); });
  }
  CHECK(moved(cube, answers[0]) == Cube::solved());
  CHECK(answers[0] == answers[1]);
  CHECK(answers[0].size() < 72);
}

TEST(the_hardest_3x3s_take_little_work_to_finish) {
  const std::string superflip = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2 ";
  for (const char* then : {"", "F2 B2 U D' R2 L2 U D'", "M2 E2 S2", "Rw"}) {
    const Cube cube = Problem(after(solved_stickers(5), superflip + then), "").start_pieces;
    StageReport last;
    Moves answer;
    chain().run(cube,
                {.limits = {kNever, kNarrowWidth, 100'000'000},
                 .on_stage = [&](const StageReport& report) { last = report; }},
                [&](const Solution& solution) { answer = solution.moves(); });
    CHECK(moved(cube, answer) == Cube::solved() && answer.size() < 30);
    CHECK(last.work.parents < 4'000'000);
  }
}

}  // namespace shortcube
