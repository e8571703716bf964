#include "two_phase/tails.hpp"

#include <numeric>
#include <optional>
#include <stdexcept>
#include <vector>

namespace shortcube {
namespace {

constexpr uint64_t kTailsVersion = 1;
constexpr int kMoveCount = Phase1Graph::kMoveCount;

class Lister {
 public:
  struct Tail {
    uint32_t bucket;
    uint32_t path;
    uint64_t effect;
  };
  std::vector<Tail> tails;  // by bucket

  explicit Lister(const Phase1Graph& graph) : graph_(graph) {
    for (const Move move : moves_) turns_.push_back(Order::of(Cube3::of(move)));
    graph.for_each_within(Tails::kLength, [&](Phase1Graph::Position position, uint32_t index) {
      bucket_ = Tails::bucket_of(index);
      extend(position, {Slots::identity()}, 0, Tails::kLength);
    });
    std::ranges::stable_sort(tails, {}, &Tail::bucket);
  }

  template <class Field>
  std::vector<Field> column(Field Tail::*field) const {
    std::vector<Field> fields(tails.size());
    std::ranges::transform(tails, fields.begin(), field);
    return fields;
  }

 private:
  // A move of phase 2 is left to that phase, also where it could change places with the last move.
  static bool may_end(Move before, Move last) {
    const bool could_wait = before.axis() == last.axis() && contains(kPhase2Moves, before);
    return !contains(kPhase2Moves, last) && !could_wait;
  }

  void extend(Phase1Graph::Position position, const Order& effect, uint32_t path, int left) {
    if (left == 0) return tails.push_back({bucket_, path, packed(effect)});
    const Move before = moves_[path % kMoveCount];
    const uint32_t of_class = graph_.branches_within(left - 1, position.representative());
    for (int branch = 0; branch < kMoveCount; ++branch) {
      if ((of_class >> graph_.edges.branch_seen_by_class(position.code(), branch) & 1) == 0)
        continue;
      if (left < Tails::kLength && !may_follow(before, moves_[branch])) continue;
      if (left == 1 && !may_end(before, moves_[branch])) continue;
      const Phase1Graph::Position next = graph_.child(position, branch);
      if (left > 1 && left <= Phase1Graph::kShortestDetour && graph_.distance_of(next) == 0)
        continue;
      extend(next, effect.then(turns_[branch]), path * kMoveCount + branch, left - 1);
    }
  }

  static uint64_t packed(const Order& effect) {
    const auto words = std::bit_cast<std::array<uint64_t, 4>>(effect.pieces);
    return words[0] | (words[Order::kFirstCorner / 8] & 0x0707070707070707) << 4;
  }

  const Phase1Graph& graph_;
  Moves moves_ = moves_in(kOuterTurns);
  std::vector<Order> turns_;
  uint32_t bucket_ = 0;
};

}  // namespace

Tails::Tails(const Phase1Graph& graph, TableStore& store) {
  const Fingerprint fingerprint = graph.fingerprint()
                                      .with(kLength)
                                      .with(Phase1Graph::kShortestDetour)
                                      .with(kBucketBits)
                                      .with(kTailsVersion);
  std::optional<Lister> lister;
  const auto listed = [&]() -> const Lister& { return lister ? *lister : lister.emplace(graph); };
  firsts_ = store.get<uint32_t>("phase1.tail-buckets", fingerprint, [&] {
    std::vector<uint32_t> firsts((size_t{1} << kBucketBits) + 1);
    for (const Lister::Tail& tail : listed().tails) ++firsts[tail.bucket + 1];
    if (std::ranges::max(firsts) > kMostInBucket)
      throw std::logic_error("a bucket of tails is too full");
    std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
    return firsts;
  });
  effects_ = store.get<uint64_t>("phase1.tail-effects", fingerprint,
                                 [&] { return listed().column(&Lister::Tail::effect); });
  paths_ = store.get<uint32_t>("phase1.tail-moves", fingerprint,
                               [&] { return listed().column(&Lister::Tail::path); });
}

std::array<int, Tails::kLength> Tails::branches_at(uint32_t place) const {
  std::array<int, kLength> branches{};
  uint32_t path = paths_[place];
  for (int step = kLength - 1; step >= 0; --step, path /= kMoveCount) {
    branches[step] = static_cast<int>(path % kMoveCount);
  }
  return branches;
}

}  // namespace shortcube
