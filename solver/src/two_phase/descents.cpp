#include "two_phase/descents.hpp"

#include <vector>

namespace shortcube {
namespace {

constexpr uint64_t kDescentsVersion = 2;

}  // namespace

Descents::Descents(const Phase1Graph& graph, TableStore& store) {
  const Fingerprint fingerprint = graph.fingerprint().with(kFarthest).with(kDescentsVersion);
  set_ = store.get<uint32_t>("phase1.near", fingerprint, [&] {
    std::vector<uint32_t> set((graph.distances.size() / kBitsInBlock + 1) * 4);
    graph.for_each_within(kFarthest, [&](Phase1Graph::Position, uint32_t index) {
      set[spot_of(index) / 32] |= 1U << index % 32;
    });
    uint32_t before = 0;
    for (size_t block = 0; block < set.size(); block += 4) {
      set[block + 3] = before;
      for (size_t word = block; word < block + 3; ++word) before += std::popcount(set[word]);
    }
    return set;
  });
  branches_ = store.get<uint32_t>("phase1.descents", fingerprint, [&] {
    std::vector<uint32_t> branches;
    graph.for_each_within(kFarthest, [&](Phase1Graph::Position position, uint32_t) {
      branches.push_back(graph.branches_within(Tails::kLength, position));
    });
    return branches;
  });
}

}  // namespace shortcube
