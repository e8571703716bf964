#include "reduction/shortlist.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <utility>

namespace shortcube {
namespace {

constexpr uint64_t kShortlistVersion = 3;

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
  return {stage.space.name + ".shortlist", alone.fingerprint().with(std::bit_cast<uint32_t>(share)),
          [&] { return least_remote_keys(numbering, alone, share); }, store};
}

Shortlist::Shortlist(const std::string& name, Fingerprint fingerprint, const MakeKeys& make_keys,
                     TableStore& store)
    : blocks_(store.get<Block>(name, fingerprint.with(kShortlistVersion),
                               [&] { return blocks_of(make_keys()); })),
      blocks_in_list_(blocks_.size() / kLists) {}

std::vector<Shortlist::Block> Shortlist::blocks_of(std::span<const uint32_t> keys) {
  std::array<std::vector<uint32_t>, kLists> lists;
  size_t longest = 1;
  for (int partner = 0; partner < kLists; ++partner) {
    std::ranges::copy_if(keys, std::back_inserter(lists[partner]),
                         [&](uint32_t key) { return (key >> partner & 1) != 0; });
    longest = std::max(longest, lists[partner].size());
  }
  const size_t blocks_in_list = (longest + kBlockKeys - 1) / kBlockKeys;
  std::vector<Block> blocks(kLists * blocks_in_list);
  for (size_t partner = 0; partner < kLists; ++partner) {
    for (size_t place = 0; place < lists[partner].size(); ++place) {
      Block& block = blocks[partner * blocks_in_list + place / kBlockKeys];
      const uint32_t key = block.keys[place % kBlockKeys] = lists[partner][place];
      for (int slot = 0; slot < kSlots; ++slot) {
        block.chosen[slot][place % kBlockKeys / 32] |= (key >> slot & 1) << place % 32;
      }
    }
  }
  return blocks;
}

}  // namespace shortcube
