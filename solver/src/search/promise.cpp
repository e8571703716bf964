#include "search/promise.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "cube/scrambles.hpp"

namespace shortcube {
namespace {

constexpr uint64_t kPromiseVersion = 2;
constexpr int kWalks = 1'000'000;
constexpr int kMovesFromGoal = 6;
constexpr int kChosenEdges = kEdges - kFirstSliceEdge;
constexpr float kChoicesOfEdges = 495;

// Of a byte, among those that have four bits. Any other is a damaged table's doing.
constexpr auto kRankOfFour = [] {
  std::array<uint8_t, 256> ranks{};
  for (unsigned byte = 0, rank = 0; byte < ranks.size(); ++byte) {
    if (std::popcount(byte) == 4) ranks[byte] = rank++;
  }
  return ranks;
}();

// A short solution, backwards. Its last move is one that the next stage could not make.
Cube away_from(const Cube& at_goal, const Space& space, Random& random) {
  const Move last = random_moves(random, 1, space.moves & ~space.moves_after).front();
  Moves moves;
  do {
    moves = random_moves(random, kMovesFromGoal - 1, space.moves);
  } while (moves.front().axis() == last.axis() && moves.front().block() == last.block());
  return moved(moved(at_goal, last), moves);
}

// What was never seen keeps a small chance.
void counts_to_odds(std::span<float> counts) {
  constexpr float kLeastOdds = 0.02F;
  const auto seen = static_cast<double>(counts.size() - std::ranges::count(counts, 0.0F));
  const double mean = std::accumulate(counts.begin(), counts.end(), 0.0) / seen;
  for (float& count : counts) count = std::max(kLeastOdds, static_cast<float>(count / mean));
}

}  // namespace

Promise::Promise(const Stage& stage, TableStore& store)
    : needs_all_edges_(stage.omens->needs_all_edges) {
  Fingerprint fingerprint = fingerprint_of(stage.space, stage.readings.front().coordinate);
  for (size_t frame = 0; frame < stage.frames.size(); ++frame) {
    axes_.at(frame) = axis_of(stage.frames[frame].inverse()(static_cast<Face>(stage.omens->axis)));
    fingerprint = fingerprint.with(stage.frames[frame].index).with(axes_[frame]);
  }
  fingerprint = fingerprint.with(kPromiseVersion).with(needs_all_edges_ ? 1 : 0);
  odds_ =
      store
          .get<Odds>(stage.space.name + ".promise", fingerprint, [&] { return learnt_odds(stage); })
          .data();
}

template <class OnPlace>
[[gnu::always_inline]] inline void Promise::for_each_edge(const Cube& cube, OnPlace on_place) {
  const Slots slot_of_wing = inverted(cube[kWings]);
#pragma GCC unroll 12
  for (size_t position = 0; position < kEdges; ++position) {
    const size_t half = cube[kHalves][2 * position];
    on_place(position, (position * kSlots + slot_of_wing[half]) * kSlots + slot_of_wing[half ^ 1]);
  }
}

inline std::array<uint32_t, kAxes> Promise::patterns_of(const Cube& cube) {
  const auto has_first_colour = [](uint8_t colour) { return colour < kAxes; };
  const uint32_t x_centres = slots_where(cube[kXCentres], has_first_colour);
  const uint32_t t_centres = slots_where(cube[kTCentres], has_first_colour);
  std::array<uint32_t, kAxes> patterns;
#pragma GCC unroll 3
  for (int axis = 0; axis < kAxes; ++axis) {
    const auto rank = [&](uint32_t slots) {
      return kRankOfFour[(slots >> 4 * axis & 0x0F) | (slots >> (4 * axis + 8) & 0xF0)];
    };
    patterns[axis] = rank(x_centres) * kPatternsOfKind + rank(t_centres);
  }
  return patterns;
}

Promise::ByFrame Promise::of(const Cube& cube) const {
  const auto patterns = patterns_of(cube);
  const auto of_centres = [&](size_t frame) {
    return odds_->of_centres[frame][patterns[axes_[frame]]];
  };
  return ByFrame{of_centres(0), of_centres(1), of_centres(2)} * of_edges(cube);
}

// Inlined side by side, these two would share their places, for which there are too few registers.
[[gnu::noinline]] Promise::ByFrame Promise::of_all_edges(const Cube& cube) const {
  std::array products{ByFrame{} + 1, ByFrame{} + 1};  // two, so that their work overlaps
  for_each_edge(cube, [&](size_t position, size_t place) {
    products[position % 2] *= odds_->of_edge[place];
  });
  return products[0] * products[1];
}

[[gnu::noinline]] Promise::ByFrame Promise::of_any_four_edges(const Cube& cube) const {
  std::array<ByFrame, kChosenEdges + 1> sums{ByFrame{} + 1};  // of the products of every so many
  for_each_edge(cube, [&](size_t /*position*/, size_t place) {
#pragma GCC unroll 4
    for (int count = kChosenEdges; count > 0; --count)
      sums[count] += sums[count - 1] * odds_->of_edge[place];
  });
  return sums.back() / kChoicesOfEdges;
}

std::vector<Promise::Odds> Promise::learnt_odds(const Stage& stage) const {
  std::vector<Odds> all(1);
  Odds& odds = all.front();
  std::vector<std::vector<float>> of_edge(stage.frames.size(), std::vector<float>(kEdgePlaces));
  Random random(0);
  Cube at_goal = Cube::solved();
  for (int walk = 0; walk < kWalks; ++walk) {
    at_goal = moved(at_goal, random_moves(random, 3, stage.space.moves_after));
    const Cube near = away_from(at_goal, stage.space, random);
    for (size_t frame = 0; frame < stage.frames.size(); ++frame) {
      const Symmetry back = stage.frames[frame].inverse();
      const Cube cube = back(near);
      // The chosen edges are those of the E slice, as the stage names them.
      const Slots names = stage.frames[frame].recoloured(cube)[kHalves];
      ++odds.of_centres[frame][patterns_of(cube)[axes_[frame]]];
      for_each_edge(cube, [&](size_t position, size_t place) {
        if (needs_all_edges_ || names[2 * position] / 2 >= kFirstSliceEdge) ++of_edge[frame][place];
      });
    }
  }
  for (size_t frame = 0; frame < stage.frames.size(); ++frame) {
    counts_to_odds(odds.of_centres[frame]);
    counts_to_odds(of_edge[frame]);
    for (size_t place = 0; place < kEdgePlaces; ++place)
      odds.of_edge[place][frame] = of_edge[frame][place];
  }
  return all;
}

}  // namespace shortcube
