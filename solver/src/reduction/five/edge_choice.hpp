// Which four edges are worth gathering. A cube has 495 choices, too many to score in full, so each
// gets a rough cost from three small tables: one for each two of its strands.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "reduction/strands.hpp"
#include "search/stage_tables.hpp"

namespace shortcube::five {

// The positions of four edges' pieces, a bit each, by Strand.
using Places = std::array<uint32_t, 3>;

class EdgeChoice {
 public:
  static constexpr size_t kChoices = 495;
  using Cost = std::function<uint8_t(uint32_t places)>;
  // The cost of four edges whose pieces lie in these places in two strands: high and low wings,
  // low wings and middles, or middles and high wings.
  using PairCost = std::function<uint8_t(Strand first, uint32_t places, uint32_t next_places)>;

  EdgeChoice(const StageTables& tables, TableStore& store, const Cost& cost_of_middles,
             const PairCost& cost_of);

  // About this `share` of the choices pass, on average.
  template <class OnPlaces>
  void for_each_good(const Cube& cube, double share, OnPlaces on_places) const {
    const WingsOf wings_of(cube);
    share = std::clamp(share, 0.0, 1.0);
    const uint32_t most = costs_in_order_[share * (costs_in_order_.size() - 1)];
    // Few choices pass whose middles are far from the slice.
    constexpr double kMiddlesTried = 6 * kChoices;
    const auto tried = std::min(kChoices, static_cast<size_t>(kMiddlesTried * std::sqrt(share)));
    // Nor do those whose high wings are far from their middles, and that takes one look-up to see.
    constexpr uint32_t kPastAThird = 8;
    const uint32_t most_for_highs = most / 3 + kPastAThird;
    std::array<uint16_t, kChoices> good;
    size_t likely = 0;
#pragma GCC unroll 4
    for (size_t middles = 0; middles < tried; ++middles) {
      const uint32_t highs = wings_of(places_[middles]) & 0xFFFF;
      good[likely] = middles;
      likely += size_t{cost_of_highs(index_[highs], middles) <= most_for_highs};
    }
    size_t count = 0;
    for (const uint16_t middles : std::span(good).first(likely)) {
      const uint32_t wings = wings_of(places_[middles]);
      good[count] = middles;
      count += size_t{cost(index_[wings & 0xFFFF], index_[wings >> 16], middles) <= most};
    }
    for (const uint16_t middles : std::span(good).first(count)) {
      const uint32_t wings = wings_of(places_[middles]);
      // Damaged tables may let the last stage hand on a cube whose strands are mixed.
      if (std::popcount(wings) != 8) continue;
      on_places(Places{wings & 0xFFFF, wings >> 16, places_[middles]});
    }
  }

 private:
  // From the places of some middles to their wings': the high wings' in bits 0 to 11, and the low
  // wings' in bits 16 to 27.
  class WingsOf {
   public:
    explicit WingsOf(const Cube& cube);
    uint32_t operator()(uint32_t middles) const {
      return by_half_[0][middles & 63] | by_half_[1][middles >> 6];
    }

   private:
    std::array<std::array<uint32_t, 64>, 2> by_half_;
  };

  // Each is an index of `places_`.
  uint32_t cost(size_t high, size_t low, size_t middles) const {
    return costs_[high * kChoices + low] + costs_[(kChoices + middles) * kChoices + low] +
           cost_of_highs(high, middles);
  }
  uint32_t cost_of_highs(size_t high, size_t middles) const {
    return costs_[(2 * kChoices + middles) * kChoices + high];
  }

  std::array<uint16_t, kChoices> places_{};  // the best for the middles first
  std::array<uint16_t, 1 << kEdges> index_{};
  std::span<const uint8_t> costs_;
  std::vector<uint16_t> costs_in_order_;  // of random choices
};

}  // namespace shortcube::five
