#include "search/arrivals.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "platform/random.hpp"

namespace shortcube {
namespace {

// Most repeats come soon after each other, but a long stage's are many and far apart.
constexpr size_t kRememberedInCache = 1 << 14;
constexpr size_t kMostRemembered = 1 << 19;

// They are not in the plan for memory, and a pool that starts at the goal brings one for each cube.
constexpr size_t kMostLastLinks = 1 << 20;

// A few vector instructions, since nearly every step needs one. Each kind has its own factors.
uint64_t quick_hash(const Cube& cube, const Words* factors) {
  Slots sums;
#pragma GCC unroll 2
  for (size_t first = 0; first < sums.size(); first += sizeof(Words)) {
    Words sum{};
#pragma GCC unroll 5
    for (int kind = 0; kind < kKindsOfFive; ++kind) {
      sum += reinterpret_cast<Words>(load(&cube[kind][first])) * factors[kind];
    }
    store(&sums[first], reinterpret_cast<ByteLanes>(sum));
  }
  const auto words = std::bit_cast<std::array<uint64_t, 4>>(sums);
  return quickly_mixed(words[0], words[1], words[2]);
}

uint64_t quick_hash(const Cube7& cube, const Words* factors) {
  return quick_hash(cube.outer(), factors) * 3 + quick_hash(cube.deep, factors + kKindsOfFive);
}

}  // namespace

Arrivals::Arrivals(const Stage& stage, const Pool& from, const Trails& trails,
                   const RunRules& rules, const StageTables* next, Pool& to,
                   std::function<bool()> go_on)
    : from_(from),
      trails_(trails),
      rules_(rules),
      to_(to),
      go_on_(std::move(go_on)),
      frames_(stage.frames),
      drops_repeats_(stage.tuning.drops_repeats),
      moves_(moves_in(stage.space.moves)),
      seen_(std::min(4 * to.capacity(), drops_repeats_ ? kMostRemembered : kRememberedInCache), 1),
      screen_(next != nullptr && next->promise ? &*next->promise : nullptr),
      most_to_find_(static_cast<size_t>(static_cast<double>(to.capacity()) *
                                        (next != nullptr ? next->stage.choosiness() : 1))),
      left_to_find_(most_to_find_) {
  for (const Kind kind : from.puzzle().kinds)
    factors_[kind] += static_cast<uint32_t>(mixed(kind + 1)) | 1;
  for (int index = 0; index < kSymmetries; ++index) {
    const Symmetry back = Symmetry::at(index).inverse();
    for (const Move move : moves_) moves_by_frame_[index].push_back(back(move));
  }
}

void Arrivals::add(const Node& at_goal) {
  if (last_links_.size() == kMostLastLinks) return;
  last_links_.push_back(at_goal.link());
  last_trails_ += at_goal.trails;
}

void Arrivals::spell_out(int length) {
  if (last_links_.empty()) return;
  length_ = length;
  plan_level();
  find_steps();
  for (const Start& start : starts_) {
    if (goes_on()) walk_from(start);
  }
  const double found = static_cast<double>(arrived_) * screen_.cubes_per_arrival();
  to_.count_left_out(length, static_cast<size_t>(found) - to_.found(length));
  constexpr double kMoreRepeats = 0.65;  // each level has fewer cubes for its trails than the last
  cubes_per_trail_ = found / std::exchange(last_trails_, 0) * kMoreRepeats;
  last_links_.clear();
  steps_.clear();
  starts_.clear();
}

// The more cubes have one length, the less each is worth. So each length gets as much of the pool.
void Arrivals::plan_level() {
  constexpr double kShareOfOneLength = 0.45;
  const size_t room = most_to_find_ - std::min(to_.found(), most_to_find_);
  const size_t expected = std::min(cubes_of(last_trails_), room) + 1;
  screen_.set_share(kShareOfOneLength * static_cast<double>(to_.capacity()) /
                    static_cast<double>(expected));
  left_to_find_ = static_cast<size_t>(static_cast<double>(room) / screen_.cubes_per_arrival());
  arrived_ = 0;
}

void Arrivals::find_steps() {
  steps_.resize(length_);
  const auto turn_round = [&](std::span<const Link> links, int length, uint32_t next) {
    for (const Link link : links) {
      const Step step{link.from, next, link.branch, links.size() > 1};
      link.is_start() ? starts_.push_back({step, length}) : steps_[length - 1].push_back(step);
    }
  };
  turn_round(last_links_, length_, 0);
  for (int length = length_ - 1; length >= 0; --length) {
    std::vector<Step>& steps = steps_[length];
    std::ranges::sort(steps, {}, [](Step step) { return uint64_t{step.from} << 8 | step.branch; });
    for (uint32_t at = 0; at < steps.size(); ++at) {
      if (at > 0 && steps[at].from == steps[at - 1].from) continue;
      turn_round(trails_.to_node(length, steps[at].from), length, at);
    }
    steps.push_back({.from = UINT32_MAX});  // ends the last node's
  }
  std::ranges::sort(starts_, {}, [](const Start& start) {
    return uint64_t{start.step.from} << 32 | start.step.next;
  });
}

void Arrivals::walk_from(const Start& start) {
  const Partial before = from_[start.step.from / frames_.size()];
  partial_ = before;
  partial_.begin_stage(length_ - start.length, frames_[start.step.from % frames_.size()]);
  shared_ = 0;
  if (start.length == length_) {
    ++arrived_;
    return to_.add(partial_);
  }
  from_.puzzle().with_own_pieces(from_.scrambled(), [&](const auto& scrambled) {
    walk(start.step, start.length, partial_.frame(moved(scrambled, before.moves())),
         last_run(before.moves(), partial_.frame));
  });
}

template <class Pieces>
void Arrivals::walk(const Step& taken, int length, const Pieces& cube, Run run) {
  if (!screen_.lets_go_on(cube, length_ - length)) return;
  // Two trails to one cube must meet in one node, and only the first goes on from there.
  const uint64_t node = (uint64_t{taken.next} << 8 | length) << 8 | length_;
  if (taken.joins && !seen_.add(quick_hash(cube, factors_.data()) + mixed(node))) return;
  if (!goes_on()) return;
  // A merged node allowed every move that any of its trails did.
  const Branches allowed = rules_.branches_after(run);
  const Moves& moves = moves_by_frame_[partial_.frame.index];
  const Step* step = &steps_[length][taken.next];
  const uint32_t from = step->from;
  for (const Step* ahead = step; length + 1 < length_ && ahead->from == from; ++ahead) {
    prefetch_line(&steps_[length + 1][ahead->next]);
  }
  for (; step->from == from; ++step) {
    if (!allowed.has(step->branch)) continue;
    const Move move = moves_[step->branch];
    partial_.set_move(length, moves[step->branch]);
    shared_ = std::min(shared_, length);
    length + 1 < length_ ? walk(*step, length + 1, moved(cube, move), run.then(move))
                         : arrive(cube, move);
  }
}

template <class Pieces>
inline void Arrivals::arrive(const Pieces& before, Move move) {
  if (drops_repeats_ && !seen_.add(quick_hash(moved(before, move), factors_.data()))) return;
  ++arrived_;
  if (!screen_.lets_all_in() && !screen_.lets_in(moved(before, move))) return;
  to_.add(partial_, std::exchange(shared_, length_));
}

inline bool Arrivals::goes_on() {
  constexpr size_t kStepsPerQuestion = 1024;
  if (++walked_ % kStepsPerQuestion == 0 && !stopped_) stopped_ = !go_on_();
  return !stopped_ && !is_done();
}

}  // namespace shortcube
