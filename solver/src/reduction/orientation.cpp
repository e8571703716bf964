// Stage 3: wings and middle edges are oriented, so that R and L need no more quarter turns, and
// the R and L centres take one of the 432 patterns that the later moves can solve.
//
// Moves: outer turns and half turns (33).
// Free choices: which axis plays R-L, and which way round each edge counts as oriented. An edge
// may be paired up flipped, since the 3x3 stage has to orient it anyway; only the number of
// flipped edges must be even.
#include "reduction/keys.hpp"
#include "reduction/stages.hpp"

namespace shortcube {
namespace {

template <Kind kKind>
uint32_t low_pieces(const Cube& cube, Symmetry /*view*/) {
  return slots_where(cube[kKind], [](uint8_t piece) { return piece % 2 == 1; });
}

constexpr Coordinate kMiddleFlips{"middles", low_pieces<kHalves>};        // 2,048 values
constexpr Coordinate kWingFlips{"wings", low_pieces<kWings>};             // 2,704,156
constexpr Coordinate kCentrePattern{"centres", centre_pattern_key<kRL>};  // 4,900

enum { kMiddleReading, kWingReading, kCentreReading };

// What flipping some edges does to the two keys.
struct Flip {
  uint32_t wings = 0;
  uint32_t middles = 0;

  Flip operator^(Flip other) const { return {wings ^ other.wings, middles ^ other.middles}; }

  // Flipping all twelve edges is a symmetry, so half the choices can be left out. Leaving out
  // those with the top bit set halves the part of the shortlist that is read.
  Flip folded() const {
    constexpr uint32_t kAll = (1U << kSlots) - 1;
    return wings >> (kSlots - 1) != 0 ? *this ^ Flip { kAll, kAll } : *this;
  }
};

// Every sum of five flips.
std::array<Flip, 32> sums_of(Flip base, std::span<const Flip> flips) {
  std::array<Flip, 32> sums{base};
  for (unsigned index = 1; index < sums.size(); ++index) {
    sums[index] = sums[index & (index - 1)] ^ flips[__builtin_ctz(index)];
  }
  return sums;
}

void choose_flips(const Cube& cube, Starts& starts) {
  std::array<Flip, kEdges> flips{};
  for (int slot = 0; slot < kSlots; ++slot) {
    flips[cube[kWings][slot] / 2].wings |= 1U << slot;
    flips[cube[kHalves][slot] / 2].middles |= 1U << slot;
  }
  // Edges 0-9 are free, edge 10 keeps the count even, and edge 11 is left to the symmetry.
  for (int edge = 0; edge < 10; ++edge) flips[edge] = (flips[edge] ^ flips[10]).folded();

  const Keys keys = starts.keys_of(cube);
  const Flip as_it_is = Flip{keys[kWingReading], keys[kMiddleReading]}.folded();
  const auto firsts = sums_of(as_it_is, std::span(flips).first(5));
  const auto seconds = sums_of({}, std::span(flips).subspan(5, 5));
  std::array<uint32_t, 32> second_wings{};
  std::ranges::transform(seconds, second_wings.begin(), &Flip::wings);
  for (const Flip first : firsts) {
    uint32_t promising = 0;
    for (int lane = 0; lane < 32; lane += kLanes) {
      promising |= starts.shortlisted(load(&second_wings[lane]) ^ first.wings) << lane;
    }
    for (; promising != 0; promising &= promising - 1) {
      const Flip chosen = first ^ seconds[__builtin_ctz(promising)];
      starts.found.push_back({chosen.middles, chosen.wings, keys[kCentreReading]});
    }
  }
}

}  // namespace

Stage orientation_stage() {
  constexpr MoveSet kRightLeftQuarters = moves_on(kRL) & ~kHalfTurns;
  return {
      .goal = "edge pieces oriented",
      .space = {"stage3", kStage3Moves, kStage3Moves & ~kRightLeftQuarters, {kRL, 5}},
      .readings = {{&kMiddleFlips}, {&kWingFlips}, {&kCentrePattern}},
      .sieve = {{kWingReading}, {kMiddleReading, kCentreReading}},
      .lookups = {{kMiddleReading, kWingReading}, {kCentreReading}, {kMiddleReading}},
      .frames = axis_choices(),
      .choose = choose_flips,
      .shortlisted = kWingReading,
      .moves_at_goal = kStage3Moves & ~kHalfTurns & ~kRightLeftQuarters,
  };
}

}  // namespace shortcube
