#include "two_phase/finish_filter.hpp"

namespace shortcube {
namespace {

constexpr uint64_t kFinishFilterVersion = 2;

}  // namespace

FinishFilter::FinishFilter(TableStore& store) {
  const auto make = [] {
    std::vector<uint64_t> words(size_t{2} << size_bits(kLongest));
    mark({Slots::identity()}, {}, words);
    return words;
  };
  const Fingerprint fingerprint =
      Fingerprint{kFinishFilterVersion}.with(kPhase2Moves).with(kLongest);
  words_ = store.get<uint64_t>("phase2.filter", fingerprint, make);
}

// Marks the cube that the path leads to, and all beyond it.
void FinishFilter::mark(const Order& order, const Moves& path, std::vector<uint64_t>& words) {
  for (auto limit = static_cast<int>(path.size()); limit <= kLongest; ++limit) {
    const auto [word, bits] = mark_of(order.key(), limit);
    words[word] |= bits;
  }
  if (path.size() == kLongest) return;
  for (const Move move : moves_in(kPhase2Moves)) {
    if (!path.empty() && !may_follow(path.back(), move)) continue;
    Moves longer = path;
    longer.push_back(move);
    mark(order.then(Order::of(Cube3::of(move))), longer, words);
  }
}

}  // namespace shortcube
