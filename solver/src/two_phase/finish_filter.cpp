#include "two_phase/finish_filter.hpp"

namespace shortcube {
namespace {

constexpr uint64_t kRecipeVersion = 1;

}  // namespace

FinishFilter::FinishFilter(TableStore& store) {
  const auto make = [] {
    std::vector<uint8_t> bits((size_t{2} << size_bits(kLongest)) / 8);
    mark(Cube3::of(Cube::solved()), {}, bits);
    return bits;
  };
  const Fingerprint fingerprint = Fingerprint{kRecipeVersion}.with(kPhase2Moves).with(kLongest);
  bits_ = store.get<uint8_t>("phase2.filter", fingerprint, make);
}

// Marks the cube that the path leads to, and all beyond it.
void FinishFilter::mark(const Cube3& cube, const Moves& path, std::vector<uint8_t>& bits) {
  for (auto limit = static_cast<int>(path.size()); limit <= kLongest; ++limit) {
    const uint32_t place = place_of(cube, limit);
    bits[place / 8] |= 1U << place % 8;
  }
  if (path.size() == kLongest) return;
  for (const Move move : moves_in(kPhase2Moves)) {
    if (!path.empty() && !may_follow(path.back(), move)) continue;
    Moves longer = path;
    longer.push_back(move);
    mark(cube.then(Cube3::of(move)), longer, bits);
  }
}

}  // namespace shortcube
