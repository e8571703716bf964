#include "two_phase/descents.hpp"

#include <algorithm>
#include <utility>

namespace shortcube {
namespace {

constexpr uint64_t kRecipeVersion = 1;

}  // namespace

Descents::Descents(const Space& space, const Numbering& rows, const Numbering& columns,
                   const DistanceTable& distances, TableStore& store) {
  for (uint32_t code = 0; code < seen_from_code_.size(); ++code) {
    for (int branch = 0; branch < kMoveCount; ++branch) {
      const uint32_t of_class = rows.branch_seen_by_class(code, branch);
      for (uint32_t six = 0; six < 64; ++six) {
        seen_from_code_[code][of_class / 6][six] |= (six >> of_class % 6 & 1) << branch;
      }
    }
  }
  const Fingerprint fingerprint =
      rows.fingerprint().with(columns.fingerprint().bits).with(kFarthest).with(kRecipeVersion);
  entries_ = store.get<uint32_t>(space.name + ".descents", fingerprint,
                                 [&] { return all_entries(rows, columns, distances); });
}

std::vector<uint32_t> Descents::all_entries(const Numbering& rows, const Numbering& columns,
                                            const DistanceTable& distances) {
  std::vector<uint32_t> entries(size_t{kBucket} << (kIndexBits - kMarkBits));
  const auto add = [&](uint32_t row, uint32_t column, int distance) {
    uint32_t branches = 0;
    for (int branch = 0; branch < kMoveCount; ++branch) {
      const int after = distances.at(rows.child(row, branch), columns.child(column, branch));
      branches |= uint32_t{after < distance} << branch;
    }
    const uint32_t index = distances.index(row, column);
    const auto bucket = std::span(entries).subspan(bucket_of(index), kBucket);
    const auto empty = std::ranges::find(bucket, 0U);
    if (empty != bucket.end()) *empty = mark_of(index) << kMoveCount | branches;
  };
  // The farthest come last: each of them is read least, so they are the ones to leave out.
  for (const auto& [nearest, farthest] : {std::pair{1, kFarthest - 1}, {kFarthest, kFarthest}}) {
    for (uint32_t row = 0; row < rows.size(); row += rows.size() / rows.class_count()) {
      for (uint32_t column = 0; column < columns.size(); ++column) {
        const int distance = distances.at(row, column);
        if (distance >= nearest && distance <= farthest) add(row, column, distance);
      }
    }
  }
  return entries;
}

}  // namespace shortcube
