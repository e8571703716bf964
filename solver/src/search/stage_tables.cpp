#include "search/stage_tables.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace shortcube {
namespace {

constexpr uint32_t kShortlistKeys = 1 << 24;

std::vector<uint8_t> least_remote_keys(const Numbering& numbering, const RemotenessTable& table,
                                       float share) {
  std::vector<std::pair<uint8_t, uint32_t>> ranked;
  for (uint32_t key = 0; key < kShortlistKeys; ++key) {
    if (__builtin_parity(key) != 0) continue;
    const uint32_t number = numbering.number_of(key);
    if (number == Numbering::kNone) continue;
    ranked.emplace_back(table.entry(table.index(number, number)), key);
  }
  const auto last = ranked.begin() + static_cast<int>(share * static_cast<float>(ranked.size()));
  std::ranges::nth_element(ranked, last);
  std::vector<uint8_t> bits(kShortlistKeys / 16);
  for (const auto& [remoteness, key] : ranked) {
    if (remoteness <= last->first) bits[key / 16] |= 1 << key / 2 % 8;
  }
  return bits;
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
  shortlist = store.get<uint8_t>(
      space.name + ".shortlist",
      alone.fingerprint().with(std::bit_cast<uint32_t>(tuning.shortlist_share)),
      [&] { return least_remote_keys(numbering, alone, tuning.shortlist_share); });
}

}  // namespace shortcube
