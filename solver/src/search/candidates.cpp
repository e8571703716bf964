#include "search/candidates.hpp"

namespace shortcube {
namespace {

// Near the goal many ranks are equal. Spreading them a little lets a cutoff fall among them.
Floats tie_breaks(size_t first) {
  const Words places =
      words_from([](uint32_t lane) { return lane; }) + static_cast<uint32_t>(first);
  return to_floats(places * 0x9E3779B9 >> 24) * (0.02F / 256);
}

}  // namespace

void Candidates::score(const StageTables& tables) {
  const size_t count = tables.lookups.size();
  for (size_t lookup = 0; lookup < count; ++lookup) {
    const auto [table, row, column] = tables.lookups[lookup];
    uint32_t* values = remoteness[lookup].data();
    const size_t whole = padded(size);
    for (size_t first = 0; first < whole; first += kLanes) {
      store(values + first, table.index(load(&numbers[row][first]), load(&numbers[column][first])));
    }
#pragma GCC unroll 8
    for (size_t place = 0; place < whole; ++place) {
      table.prefetch(values[place + kAhead]);
      values[place] = table.entry(values[place]);
    }
  }

  const Stage& stage = tables.stage;
  for (size_t first = 0; first < size; first += kLanes) {
    std::array<Floats, kMostLookups> inputs;
    Words any{};
    for (size_t lookup = 0; lookup < count; ++lookup) {
      const Words values = load(&remoteness[lookup][first]);
      any |= values;
      inputs[lookup] = to_floats(values);
    }
    const Floats estimate = stage.weights.estimate(std::span(inputs).first(count));
    store(&any_remoteness[first], any);
    store(&distance[first], estimate);
    store(&rank[first],
          stage.tuning.setback.rank(estimate, load(&parent_distance[first])) + tie_breaks(first));
  }
}

}  // namespace shortcube
