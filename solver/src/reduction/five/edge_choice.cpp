#include "reduction/five/edge_choice.hpp"

#include <bit>

#include "platform/random.hpp"

namespace shortcube::five {

EdgeChoice::WingsOf::WingsOf(const Cube& cube) {
  const auto highs = positions_in(cube, Strand::kHigh);
  const auto lows = positions_in(cube, Strand::kLow);
#pragma GCC unroll 2
  for (int half = 0; half < 2; ++half) {
    const auto own = [&](int bit) {
      const int edge = edge_at(cube, Strand::kMiddle, half * kEdges / 2 + bit);
      return 1U << highs[edge] | 0x10000U << lows[edge];
    };
    // The lanes take the lowest bits, and each further bit doubles what is there.
    constexpr int kBitsInLanes = std::countr_zero(unsigned{kLanes});
    const Words lanes = words_from([](uint32_t lane) { return lane; });
    Words first{};
#pragma GCC unroll 3
    for (int bit = 0; bit < kBitsInLanes; ++bit) first |= -(lanes >> bit & 1) & own(bit);
    uint32_t* wings = by_half_[half].data();
    store(wings, first);
#pragma GCC unroll 4
    for (int bit = kBitsInLanes; bit < kEdges / 2; ++bit) {
      const uint32_t more = own(bit);
      const int made = 1 << bit;
#pragma GCC unroll 8
      for (int others = 0; others < made; others += kLanes) {
        store(wings + made + others, load(wings + others) | more);
      }
    }
  }
}

EdgeChoice::EdgeChoice(const StageTables& tables, TableStore& store, const Cost& cost_of_middles,
                       const PairCost& cost_of) {
  constexpr uint64_t kEdgeChoiceVersion = 2;
  std::vector<std::pair<uint8_t, uint16_t>> ranked;
  for (uint32_t places = 0; places < index_.size(); ++places) {
    if (std::popcount(places) == 4) ranked.emplace_back(cost_of_middles(places), places);
  }
  std::ranges::sort(ranked);
  for (size_t index = 0; index < kChoices; ++index) {
    places_[index] = ranked[index].second;
    index_[places_[index]] = index;
  }

  Fingerprint fingerprint{kEdgeChoiceVersion};
  for (const BoundLookup& lookup : tables.lookups) {
    fingerprint = fingerprint.with(lookup.table.fingerprint().bits);
  }
  costs_ = store.get<uint8_t>(tables.stage.space.name + ".choices", fingerprint, [&] {
    std::vector<uint8_t> costs;
    for (const Strand first : {Strand::kHigh, Strand::kLow, Strand::kMiddle}) {
      for (const uint32_t row : places_) {
        for (const uint32_t column : places_) {
          const bool by_middles = first == Strand::kLow;  // so that one choice reads one row
          costs.push_back(by_middles ? cost_of(first, column, row) : cost_of(first, row, column));
        }
      }
    }
    return costs;
  });

  Random random(0);
  costs_in_order_.resize(8192);
  for (uint16_t& sampled : costs_in_order_) {
    const std::array choice{random.below(kChoices), random.below(kChoices), random.below(kChoices)};
    sampled = cost(choice[0], choice[1], choice[2]);
  }
  std::ranges::sort(costs_in_order_);
}

}  // namespace shortcube::five
