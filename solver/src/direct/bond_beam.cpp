#include "direct/bond_beam.hpp"

#include <algorithm>

#include "search/seen.hpp"

namespace shortcube {
namespace {

constexpr int kLevelsWithoutProgress = 5;
// A level has room for more than the width, since scores tie and a sample may mislead.
constexpr double kRoom = 1.5;

// How a position came from the level before.
struct Origin {
  uint32_t parent : 26;
  uint32_t turn : 6;  // its place among the model's turns
};

template <class Pieces>
class Beam {
 public:
  Beam(const Pieces& cube, const Bonds& bonds, BondGains& gains, size_t width)
      : bonds_(bonds),
        gains_(gains),
        width_(width),
        room_(static_cast<size_t>(kRoom * width)),
        seen_(width) {
    for (auto* level : {&cubes_, &next_cubes_}) level->reserve(room_);
    cubes_.push_back(cube);
    scores_.push_back(static_cast<int16_t>(bonds.score(cube)));
    seen_.add(bonds.model().puzzle.hash(cube));
  }

  BondBeamResult run(const Pieces& goal, const BondBeamLimits& limits) {
    const int goal_score = bonds_.score(goal);
    int best_score = scores_.front();
    int last_progress = 0;
    for (int level = 0;; ++level) {
      for (size_t place = 0; place < cubes_.size(); ++place) {
        if (scores_[place] != goal_score) continue;
        if (bonds_.model().puzzle.are_alike(cubes_[place], goal)) {
          return {path_to(place), level, best_score};
        }
      }
      if (const int top = cubes_.empty() ? 0 : std::ranges::max(scores_); top > best_score) {
        best_score = top;
        last_progress = level;
      }
      const bool stuck = cubes_.empty() || level == last_progress + kLevelsWithoutProgress;
      if (stuck || level == limits.levels || !score_children(limits.deadline)) {
        return {std::nullopt, level, best_score};
      }
      keep_best_children();
    }
  }

 private:
  static constexpr int16_t kNoChild = 0;  // every real score is higher

  // By turn.
  std::span<BondGains::Gains> children_of(size_t batch) {
    return std::span(children_).subspan(batch * turns_.size(), turns_.size());
  }
  size_t batches() const { return (cubes_.size() + Bonds::kBatch - 1) / Bonds::kBatch; }

  bool score_children(const Deadline& deadline) {
    children_.resize(batches() * turns_.size());
    for (size_t first = 0; first < cubes_.size(); first += Bonds::kBatch) {
      if (first / Bonds::kBatch % 64 == 0 && deadline.has_passed()) return false;
      const size_t count = std::min(Bonds::kBatch, cubes_.size() - first);
      BondGains::Gains parents{};
      std::copy_n(&scores_[first], count, parents.begin());
      const std::span scores = children_of(first / Bonds::kBatch);
      gains_(std::span<const Pieces>(cubes_).subspan(first, count), scores);
      for (auto& of_turn : scores) {
        for (size_t cube = 0; cube < parents.size(); ++cube) of_turn[cube] += parents[cube];
        std::fill(of_turn.begin() + count, of_turn.end(), kNoChild);
      }
      // To cut the same plane again leads only to the parent's siblings.
      for (size_t cube = 0; cube < count && !origins_.empty(); ++cube) {
        const int plane = origins_.back()[first + cube].turn / 3;
        for (int turn = 3 * plane; turn < 3 * plane + 3; ++turn) scores[turn][cube] = kNoChild;
      }
    }
    return true;
  }

  // The lowest score that keeps about the width, judged on a sample of the batches.
  int lowest_score_kept() {
    const size_t stride = batches() / 128 + 1;
    std::vector<int16_t> sample;
    for (size_t batch = 0; batch < batches(); batch += stride) {
      for (const auto& of_turn : children_of(batch)) {
        sample.insert(sample.end(), of_turn.begin(), of_turn.end());
      }
    }
    const auto last = sample.begin() + std::min(width_ / stride, sample.size() - 1);
    std::ranges::nth_element(sample, last, std::greater());
    return std::max<int>(*last, kNoChild + 1);
  }

  void keep_best_children() {
    const int lowest = lowest_score_kept();
    std::vector<Origin>& origins = origins_.emplace_back();
    origins.reserve(width_);
    next_cubes_.clear();
    scores_.clear();
    struct Child {
      Pieces cube;
      uint64_t hash;
      Origin origin;
      int16_t score;
    };
    std::vector<Child> of_batch;
    for (size_t batch = 0; batch < batches(); ++batch) {
      of_batch.clear();
      for (uint32_t turn = 0; turn < turns_.size(); ++turn) {
        const BondGains::Gains& scores = children_of(batch)[turn];
        for (size_t cube = 0; cube < scores.size(); ++cube) {
          if (scores[cube] < lowest) continue;
          const auto parent = static_cast<uint32_t>(batch * Bonds::kBatch + cube);
          const Pieces child = moved(cubes_[parent], turns_[turn]);
          of_batch.push_back(
              {child, bonds_.model().puzzle.hash(child), {parent, turn}, scores[cube]});
          seen_.prefetch(of_batch.back().hash);
        }
      }
      for (const Child& child : of_batch) {
        if (next_cubes_.size() == room_ || !seen_.add(child.hash)) continue;
        next_cubes_.push_back(child.cube);
        scores_.push_back(child.score);
        origins.push_back(child.origin);
      }
    }
    cubes_.swap(next_cubes_);
  }

  Moves path_to(size_t place) const {
    Moves path(origins_.size());
    for (size_t level = path.size(); level-- > 0;) {
      path[level] = turns_[origins_[level][place].turn];
      place = origins_[level][place].parent;
    }
    return path;
  }

  const Bonds& bonds_;
  BondGains& gains_;
  size_t width_;
  size_t room_;
  Moves turns_ = moves_in(bonds_.model().turns);
  Seen seen_;
  std::vector<Pieces> cubes_;
  std::vector<Pieces> next_cubes_;
  std::vector<int16_t> scores_;
  std::vector<BondGains::Gains> children_;    // by batch of parents, then by turn
  std::vector<std::vector<Origin>> origins_;  // by level
};

}  // namespace

BondBeamResult BondBeam::run(const BondBeamLimits& limits) {
  return model().puzzle.with_own_pieces(cube_, [&](const auto& cube) {
    return Beam(cube, bonds_, gains_, limits.width).run(goal_, limits);
  });
}

}  // namespace shortcube
