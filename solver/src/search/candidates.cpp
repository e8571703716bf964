#include "search/candidates.hpp"

namespace shortcube {
namespace {

// A larger table's entries are asked for ahead. That is quicker even from the last level of cache.
constexpr size_t kBytesInNearCache = 256'000;
constexpr size_t kNumbersInNearCache = 10'000;

// Near the goal many ranks are equal. Spreading them a little lets a cutoff fall among them.
Floats tie_breaks(size_t first) {
  const Words places =
      words_from([](uint32_t lane) { return lane; }) + static_cast<uint32_t>(first);
  return to_floats(places * 0x9E3779B9 >> 24) * (0.02F / 256);
}

}  // namespace

void Candidates::number_starts(const StageTables& tables) {
  for (size_t reading = 0; reading < tables.numberings.size(); ++reading) {
    const Numbering& numbering = tables.numberings[reading];
    const std::span<uint32_t> keys = std::span(numbers[reading]).first(size);
    if (numbering.size() > kNumbersInNearCache) {
      for (const uint32_t key : keys) numbering.prefetch_number_of(key);
    }
    for (uint32_t& key : keys) key = numbering.number_of(key);
  }
}

void Candidates::number_children(const StageTables& tables) {
  const size_t count = size;
  std::fill_n(&branch[count], kLanes, 0);
  for (size_t reading = 0; reading < tables.numberings.size(); ++reading) {
    const Numbering& numbering = tables.numberings[reading];
    const bool is_in_cache = tables.is_sifted[reading];
    for (size_t first = 0; first < count; first += kLanes) {
      const Words parents = load(&numbers[reading][first]);
      const Words branches = widened(&branch[first]);
      store(&numbers[reading][first], is_in_cache
                                          ? numbering.children_by_rows(parents, branches)
                                          : numbering.children_by_classes(parents, branches));
    }
  }
}

inline void Candidates::look_up(const BoundLookup& lookup, uint32_t* values) const {
  const auto [table, row, column] = lookup;
  const size_t whole = padded(size);
  for (size_t first = 0; first < whole; first += kLanes) {
    store(values + first, table.index(load(&numbers[row][first]), load(&numbers[column][first])));
  }
  if (table.size() <= kBytesInNearCache) {
    for (size_t first = 0; first < whole; first += kLanes)
      store(values + first, table.entries(values + first));
    return;
  }
  for (size_t place = 0; place < kAhead; ++place) table.prefetch(values[place]);
#pragma GCC unroll 8
  for (size_t place = 0; place < whole; ++place) {
    table.prefetch(values[place + kAhead]);
    values[place] = table.entry(values[place]);
  }
}

void Candidates::score(const StageTables& tables) {
  are_starts ? number_starts(tables) : number_children(tables);
  const size_t count = tables.lookups.size();
  for (size_t lookup = 0; lookup < count; ++lookup) {
    look_up(tables.lookups[lookup], remoteness[lookup].data());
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
    store(&rank[first], stage.tuning.setback.rank(estimate, load(&parent_distance[first])) -
                            load(&bonus[first]) + tie_breaks(first));
  }
}

}  // namespace shortcube
