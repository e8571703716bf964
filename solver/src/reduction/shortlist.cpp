#include "reduction/shortlist.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace shortcube {
namespace {

constexpr uint64_t kRecipeVersion = 1;

// Of a key and its complement, only the one without the last slot is listed.
std::vector<uint32_t> least_remote_keys(const Numbering& numbering, const RemotenessTable& table,
                                        float share) {
  std::vector<std::pair<uint8_t, uint32_t>> ranked;
  for (uint32_t key = 0; key < 1U << (kSlots - 1); ++key) {
    if (std::popcount(key) != kEdges) continue;
    const uint32_t number = numbering.number_of(key);
    ranked.emplace_back(table.entry(table.index(number, number)), key);
  }
  std::ranges::sort(ranked);
  const auto last = static_cast<float>(ranked.size() - 1);
  std::vector<uint32_t> keys(1 + static_cast<size_t>(std::clamp(share, 0.0F, 1.0F) * last));
  for (size_t place = 0; place < keys.size(); ++place) keys[place] = ranked[place].second;
  return keys;
}

}  // namespace

Shortlist Shortlist::of(const StageTables& tables, int reading, TableStore& store) {
  const Stage& stage = tables.stage;
  const Numbering& numbering = tables.numberings[reading];
  const RemotenessTable alone(stage.space, numbering, nullptr, stage.tuning.damping, store);
  const float share = stage.tuning.choice_share;
  return Shortlist(store.get<uint32_t>(
      stage.space.name + ".shortlist",
      alone.fingerprint().with(kRecipeVersion).with(std::bit_cast<uint32_t>(share)),
      [&] { return least_remote_keys(numbering, alone, share); }));
}

}  // namespace shortcube
