#include "search/stage_tables.hpp"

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

StageTables::StageTables(Stage description, const StageTuning& tuned, const DistanceModel& fitted,
                         TableStore& store)
    : stage(std::move(description)), tuning(tuned), model(fitted) {
  const Space& space = stage.space;
  for (const Reading& reading : stage.readings) {
    numberings.emplace_back(space, *reading.coordinate, store);
  }

  for (const auto* list : {&stage.sieve, &stage.lookups}) {
    for (const auto [row, column] : *list) {
      const bool alone = column == Lookup::kAlone;
      const RemotenessTable table(space, numberings[row], alone ? nullptr : &numberings[column],
                                  tuning.damping, store);
      lookups.push_back({table, row, alone ? row : column});
    }
  }

  if (stage.shortlisted < 0) return;
  const Numbering& numbering = numberings[stage.shortlisted];
  const RemotenessTable alone(space, numbering, nullptr, tuning.damping, store);
  shortlist = Shortlist(store.get<uint32_t>(
      space.name + ".shortlist",
      alone.fingerprint()
          .with(kRecipeVersion)
          .with(std::bit_cast<uint32_t>(tuning.shortlist_share)),
      [&] { return least_remote_keys(numbering, alone, tuning.shortlist_share); }));
}

}  // namespace shortcube
