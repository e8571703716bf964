#include "two_phase/search.hpp"

#include <algorithm>
#include <vector>

#include "two_phase/phase1_search.hpp"

namespace shortcube {
namespace {

// One cube in a hundred is this near in phase 2. Finding another costs less than going deeper.
constexpr int kLongestPhase2 = 10;
// A pool that misses this often holds only hard cubes, such as the superflip and its neighbours.
constexpr uint64_t kMostShallowMisses = 500;
// Those get a full search. So does a lone cube, whose answer may then be proven shortest.
constexpr int kLongestPhase2Ever = 18;
// With fewer moves left, too few cubes can finish phase 1 to pay for trying pre-moves.
constexpr int kShortestPhase1AfterPreMoves = 9;
// Hardly any cube finishes phase 1 in fewer moves than this, so all but the first few of the pool
// wait until they have that many left, and then try every length at once.
constexpr int kFirstTryOfOtherCubes = 6;
constexpr size_t kEagerCubes = 64;
// Far more than any cube needs. Only a damaged table gets here.
constexpr uint64_t kMostNodesToFirstFinish = 50'000'000;
constexpr int kNoTotal = Partial::kRoom + Phase1Search::kLongest + kLongestPhase2Ever;
constexpr size_t kMostWaysInHand = 4096;

// One way to look at a cube of the pool.
struct Way {
  Cube3 cube;
  const Partial* partial;
  Symmetry frame;
  bool inverted;
  // Chosen from the answer's last move backwards.
  std::array<Move, Phase1Search::kLongest> pre_moves{};
  uint8_t pre_move_count = 0;
};

class Search {
 public:
  Search(const Phase1& phase1, const Phase2& phase2, const FinishBudget& budget,
         const TwoPhase::OnFinish& on_finish)
      : phase1_(
            phase1, [this](uint32_t way, Moves& moves) { try_phase2(ways_[way], moves); },
            [this](size_t nodes) { return goes_on_after(nodes); }),
        phase2_(phase2),
        budget_(budget),
        on_finish_(on_finish) {
    for (const Move move : outer_turns_) turns_[move.index] = Cube3::of(move);
  }

  TwoPhase::Outcome run(const Pool& pool) {
    const std::span<const Partial> partials = pool.all();
    puzzle_ = &pool.puzzle();
    if (partials.size() == 1) longest_phase2_ = kLongestPhase2Ever;
    for (bound_ = partials.front().length; bound_ < best_ && !stopped_; ++bound_) {
      for (size_t place = 0; place < partials.size() && !stopped_; ++place) {
        const int left = bound_ - partials[place].length;
        const int first_try = place < kEagerCubes ? 0 : kFirstTryOfOtherCubes;
        if (left < first_try) break;
        try_every_way(pool.cube_after(partials[place]), partials[place],
                      left == first_try ? 0 : left, left);
      }
      finish_ways();
    }
    return {nodes_, !stopped_ && partials.size() == 1};
  }

 private:
  void try_every_way(const Cube& cube, const Partial& partial, int shortest, int left) {
    Symmetry frame;
    for (int axis = 0; axis < kAxes; ++axis, frame = frame.then(Symmetry::cycle_axes())) {
      const Cube3 held = puzzle_->as_3x3(frame(cube));
      for (const bool inverted : {false, true}) {
        const Way way{inverted ? held.inverse() : held, &partial, frame, inverted};
        try_phase1(way, shortest, left);
        add_pre_moves(way, left);
      }
    }
  }

  void add_pre_moves(const Way& way, int left) {
    if (left <= kShortestPhase1AfterPreMoves || left > Phase1Search::kLongest || stopped_) return;
    for (const Move move : outer_turns_) {
      if (way.pre_move_count > 0 && !may_follow(move, way.pre_moves[way.pre_move_count - 1]))
        continue;
      Way next = way;
      next.cube = turns_[move.index].then(way.cube);
      next.pre_moves[next.pre_move_count++] = move;
      // Phase 2 can itself end in one of its own moves.
      if (!contains(kPhase2Moves, move)) try_phase1(next, left - 1, left - 1);
      add_pre_moves(next, left - 1);
    }
  }

  void try_phase1(const Way& way, int shortest, int longest) {
    if (ways_.size() == kMostWaysInHand) finish_ways();
    goes_on_after(1);
    ways_.push_back(way);
    phase1_.add(way.cube, shortest, longest, static_cast<uint32_t>(ways_.size() - 1));
  }

  void finish_ways() {
    phase1_.finish();
    ways_.clear();
  }

  void try_phase2(const Way& way, Moves& moves) {
    Cube3 cube = way.cube;
    for (const Move move : moves) cube = cube.then(turns_[move.index]);
    const int spent = way.partial->length + way.pre_move_count + static_cast<int>(moves.size());
    if (best_ == kNoTotal && ++misses_ > kMostShallowMisses) longest_phase2_ = kLongestPhase2Ever;
    if (!phase2_.solve(cube, std::min(best_ - 1 - spent, longest_phase2_), moves, nodes_)) return;
    moves.insert(moves.end(), way.pre_moves.rend() - way.pre_move_count, way.pre_moves.rend());
    if (way.inverted) moves = inverse(moves);
    for (Move& move : moves) move = way.frame.inverse()(move);
    best_ = way.partial->length + static_cast<int>(moves.size());
    on_finish_(*way.partial, moves);
  }

  bool goes_on_after(size_t nodes) {
    nodes_ += nodes;
    if (nodes_ >= next_check_ && !stopped_) {
      next_check_ = nodes_ + 256;
      stopped_ = best_ == kNoTotal
                     ? budget_.give_up.has_passed() || nodes_ > kMostNodesToFirstFinish
                     : budget_.deadline.has_passed() || nodes_ > budget_.nodes;
    }
    return !stopped_;
  }

  const Puzzle* puzzle_ = nullptr;
  Phase1Search phase1_;
  const Phase2& phase2_;
  FinishBudget budget_;
  const TwoPhase::OnFinish& on_finish_;
  Moves outer_turns_ = moves_in(kOuterTurns);
  std::array<Cube3, kMoves> turns_{};
  std::vector<Way> ways_;  // those that phase 1 may still be working on

  int longest_phase2_ = kLongestPhase2;
  uint64_t misses_ = 0;  // before the first finish
  int bound_ = 0;
  int best_ = kNoTotal;
  uint64_t nodes_ = 0;
  uint64_t next_check_ = 0;
  bool stopped_ = false;
};

}  // namespace

TwoPhase::Outcome TwoPhase::finish(const Pool& pool, const FinishBudget& budget,
                                   const OnFinish& on_finish) const {
  return Search(phase1_, phase2_, budget, on_finish).run(pool);
}

}  // namespace shortcube
