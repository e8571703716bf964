#include "two_phase/search.hpp"

#include <algorithm>
#include <vector>

namespace shortcube {
namespace {

constexpr int kOuterMoves = 18;
constexpr int kOuterLanes = padded_to_lanes(kOuterMoves);
// One cube in a hundred is this near in phase 2. Finding another costs less than going deeper.
constexpr int kLongestPhase2 = 10;
// With fewer moves left, too few cubes can finish phase 1 to pay for trying pre-moves.
constexpr int kShortestPhase1AfterPreMoves = 8;
// Leaving phase 1's goal and coming back in fewer moves does nothing that phase 2 cannot.
constexpr int kShortestDetour = 5;
// Far more than any cube needs. Only a damaged table gets here.
constexpr uint64_t kMostNodesToFirstFinish = 50'000'000;
constexpr int kNoTotal = Partial::kMostMoves + 32;

class Search {
 public:
  Search(const Phase1& phase1, const Phase2& phase2, const TwoPhaseBudget& budget,
         const TwoPhase::OnFinish& on_finish)
      : phase1_(phase1), phase2_(phase2), budget_(budget), on_finish_(on_finish) {
    for (int lane = 0; lane < kOuterMoves; ++lane) {
      turns_[lane] = Cube3::of(moved(Cube::solved(), moves_[lane]));
      for (int next = 0; next < kOuterMoves; ++next) {
        if (may_follow(moves_[lane], moves_[next])) lanes_after_[lane] |= 1U << next;
      }
    }
  }

  TwoPhase::Outcome run(const Pool& pool) {
    const std::span<const Partial> partials = pool.all();
    std::vector<uint8_t> nearest(partials.size());  // each cube's least phase-1 distance
    for (bound_ = partials.front().length; bound_ < best_ && !stopped_; ++bound_) {
      for (size_t place = 0; place < partials.size() && !stopped_; ++place) {
        partial_ = &partials[place];
        const int left = bound_ - partial_->length;
        if (left < 0) break;
        if (left < std::min<int>(nearest[place], kShortestPhase1AfterPreMoves)) continue;
        nearest[place] = try_every_way(pool.cube_after(*partial_), left);
      }
    }
    return {nodes_, !stopped_};
  }

 private:
  int try_every_way(const Cube& cube, int left) {
    int nearest = kMoves;
    frame_ = {};
    for (int axis = 0; axis < kAxes; ++axis, frame_ = frame_.then(Symmetry::cycle_axes())) {
      const Cube3 held = Cube3::of(frame_(cube));
      for (const bool inverted : {false, true}) {
        inverted_ = inverted;
        const Cube3 start = inverted ? held.inverse() : held;
        nearest = std::min(nearest, start_phase1(start, left));
        add_pre_moves(start, left);
      }
    }
    return nearest;
  }

  // Pre-moves are chosen from the answer's last move backwards.
  void add_pre_moves(const Cube3& cube, int left) {
    if (left <= kShortestPhase1AfterPreMoves || stopped_) return;
    for (int lane = 0; lane < kOuterMoves; ++lane) {
      const Move move = moves_[lane];
      if (!pre_moves_.empty() && !may_follow(move, pre_moves_.back())) continue;
      const Cube3 next = turns_[lane].then(cube);
      pre_moves_.push_back(move);
      if (!contains(kPhase2Moves, move)) start_phase1(next, left - 1);  // else phase 2 finds it
      add_pre_moves(next, left - 1);
      pre_moves_.pop_back();
    }
  }

  int start_phase1(const Cube3& cube, int left) {
    count_node();
    const Phase1::Position position = phase1_.position_of(cube);
    const int distance = phase1_.distances.at(position.edges, position.twists);
    if (distance <= left) phase1(cube, position, left, (1U << kOuterMoves) - 1);
    return distance;
  }

  void phase1(const Cube3& cube, Phase1::Position position, int left, uint32_t lanes) {
    if (left == 0) return phase2(cube);
    count_node();
    if (stopped_) return;
    std::array<uint32_t, kOuterLanes> edge_scratch;
    std::array<uint32_t, kOuterLanes> twist_scratch;
    const uint32_t* edges = phase1_.edges.children(position.edges, edge_scratch.data());
    const uint32_t* twists = phase1_.twists.children(position.twists, twist_scratch.data());
    const uint32_t least = left > 1 && left <= kShortestDetour ? 1 : 0;
    uint32_t in_reach = 0;
    for (int lane = 0; lane < kOuterLanes; lane += kLanes) {
      const Words distances = phase1_.distances.at(load(edges + lane), load(twists + lane));
      in_reach |= bits_of((distances >= least) & (distances < static_cast<uint32_t>(left))) << lane;
    }
    lanes &= in_reach;
    for (uint32_t rest = lanes; rest != 0; rest &= rest - 1) {
      phase1_.edges.prefetch_children(edges[__builtin_ctz(rest)]);
    }
    for (; lanes != 0; lanes &= lanes - 1) {
      const int lane = __builtin_ctz(lanes);
      if (left == 1 && contains(kPhase2Moves, moves_[lane])) continue;
      path_.push_back(moves_[lane]);
      phase1(cube.then(turns_[lane]), {edges[lane], twists[lane]}, left - 1, lanes_after_[lane]);
      path_.pop_back();
    }
  }

  void phase2(const Cube3& cube) {
    const size_t phase1_length = path_.size();
    const int limit = std::min(best_ - 1 - bound_, kLongestPhase2);
    if (!phase2_.solve(cube, limit, path_, nodes_)) return;
    Moves finish = path_;
    path_.resize(phase1_length);
    finish.insert(finish.end(), pre_moves_.rbegin(), pre_moves_.rend());
    if (inverted_) finish = inverse(finish);
    for (Move& move : finish) move = frame_.inverse()(move);
    best_ = partial_->length + static_cast<int>(finish.size());
    on_finish_(*partial_, finish);
  }

  void count_node() {
    if (++nodes_ < next_check_) return;
    next_check_ = nodes_ + 256;
    stopped_ = best_ == kNoTotal ? now() > budget_.give_up || nodes_ > kMostNodesToFirstFinish
                                 : now() > budget_.deadline || nodes_ > budget_.nodes;
  }

  const Phase1& phase1_;
  const Phase2& phase2_;
  TwoPhaseBudget budget_;
  const TwoPhase::OnFinish& on_finish_;
  const Moves moves_ = moves_in(kOuterTurns);
  std::array<Cube3, kOuterMoves> turns_{};
  std::array<uint32_t, kOuterMoves> lanes_after_{};

  uint64_t nodes_ = 0;
  uint64_t next_check_ = 0;
  int best_ = kNoTotal;
  bool stopped_ = false;

  // What is being tried.
  int bound_ = 0;
  const Partial* partial_ = nullptr;
  Symmetry frame_;
  bool inverted_ = false;
  Moves pre_moves_;
  Moves path_;
};

}  // namespace

TwoPhase::Outcome TwoPhase::solve(const Pool& pool, const TwoPhaseBudget& budget,
                                  const OnFinish& on_finish) const {
  return Search(phase1_, phase2_, budget, on_finish).run(pool);
}

}  // namespace shortcube
