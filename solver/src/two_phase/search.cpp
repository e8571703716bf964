#include "two_phase/search.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <vector>

#include "two_phase/attempt.hpp"

namespace shortcube {
namespace {

// Hardly any cube finishes phase 1 in fewer moves than this, so all but the first few of the pool
// wait until they have that many left, and then try every length at once.
constexpr int kFirstTryOfOtherCubes = 6;
constexpr size_t kEagerCubes = 64;
// Finding the families costs as much as starting every cube, and they have little use sooner.
constexpr int kBoundsWithoutFamilies = 10;
// Far more than any cube needs. Only a damaged table gets here.
constexpr uint64_t kMostNodesToFirstFinish = 50'000'000;
// A first finish can be a long one. However small the budget, it gets this much work to better it.
constexpr int kLongestDecentFinish = 22;
constexpr int kMostDecentSpread = 2;  // likewise, from the best to the last of the runners-up
constexpr uint64_t kNodesToDecentFinish = 500'000;

// Parts of some thousands of nodes, given the moves that the cubes have left.
void add_parts(Stretch cubes, int first_try, int left, std::vector<Part>& parts) {
  if (left < first_try) return;
  const size_t together = left <= 8 ? 256 : left == 9 ? 64 : left == 10 ? 8 : 1;
  for (size_t first = 0; first < cubes.size; first += together) {
    Part part{cubes.part(first, together), left == first_try ? 0 : left, left};
    if (left <= 11) parts.push_back(part);
    while (left > 11 && ++part.piece < Part::kPieces) parts.push_back(part);
  }
}

// A family runs ahead of the bound by the whole moves of its lead. What is left of the lead decides
// which go first.
std::vector<Part> family_parts_at(int bound, const std::vector<Family>& families) {
  constexpr int kLongestWholeFamily = 13;  // each piece fills the filter again
  std::vector<std::pair<double, Part>> by_lead;
  for (const Family& family : families) {
    const double reach = bound - family.shortest() + family.lead();
    const int left = static_cast<int>(reach);
    if (left < Phase1Search::kShortestForFamily || left > Phase1Search::kLongest) continue;
    const auto add = [&](int piece) {
      by_lead.emplace_back(left - reach, Part{{}, left, left, piece, &family});
    };
    if (left <= kLongestWholeFamily) {
      add(Part::kWhole);
    } else {
      for (int piece = 0; piece < Phase1Graph::kMoveCount; ++piece) add(piece);
    }
  }
  std::ranges::stable_sort(by_lead, {}, &std::pair<double, Part>::first);
  std::vector<Part> parts(by_lead.size());
  std::ranges::transform(by_lead, parts.begin(), &std::pair<double, Part>::second);
  return parts;
}

std::vector<Part> parts_at(int bound, const Pool& pool, const std::vector<Family>& families) {
  std::vector<Part> parts = family_parts_at(bound, families);
  size_t eager_left = kEagerCubes;
  for (int length = pool.shortest(); length <= bound; ++length) {
    const Stretch cubes = pool.of_length(length);
    const size_t eager = std::min(eager_left, cubes.size);
    add_parts(cubes.part(0, eager), 0, bound - length, parts);
    add_parts(cubes.part(eager), kFirstTryOfOtherCubes, bound - length, parts);
    eager_left -= eager;
  }
  return parts;
}

// Threads attempt parts ahead of their turn, on the guess that the best total will not change. It
// seldom does. An attempt whose guess was wrong is made again, so the result is that of one thread.
class Search {
 public:
  Search(const Phase1& phase1, const Phase2& phase2, const Pool& pool, const FinishBudget& budget,
         const TwoPhase::OnFinish& on_finish)
      : pool_(pool), budget_(budget), on_finish_(on_finish) {
    while (attempters_.size() < budget.team->size()) {
      attempters_.emplace_back(phase1, phase2, pool, std::bind_front(&Search::may_go_on, this));
    }
  }

  TwoPhase::Outcome run() {
    std::vector<Family> families;
    std::vector<Attempt> attempts;
    for (int bound = pool_.shortest(); bound < standing_.to_beat && !stopped_; ++bound) {
      if (bound == pool_.shortest() + kBoundsWithoutFamilies) {
        families = families_in(pool_, budget_.deadline);
      }
      const std::vector<Part> parts = parts_at(bound, pool_, families);
      budget_.team->in_order(
          parts.size(), attempts,
          [&](size_t member, size_t part, Attempt& attempt) {
            attempt = attempters_[member].attempt(parts[part], standing());
          },
          [&](size_t part, Attempt& attempt) { return commit(parts[part], attempt); });
    }
    return {standing_.nodes, !stopped_ && !left_a_try_open_ && pool_.size() == 1};
  }

 private:
  Standing standing() const {
    const std::lock_guard lock(mutex_);
    return standing_;
  }

  bool may_go_on(const Attempt& attempt) const {
    {
      const std::lock_guard lock(mutex_);
      if (stopped_ || is_outdated(attempt)) return false;
    }
    const uint64_t nodes = attempt.before.nodes + attempt.nodes;
    return attempt.before.best == Standing::kNoTotal
               ? !budget_.give_up.has_passed() && nodes <= kMostNodesToFirstFinish
               : !budget_.deadline.has_passed() && nodes <= most_nodes(attempt.before);
  }

  uint64_t most_nodes(const Standing& standing) const {
    const bool is_decent = standing.best_finish <= kLongestDecentFinish &&
                           standing.to_beat <= standing.best + kMostDecentSpread;
    return is_decent ? budget_.nodes : std::max(budget_.nodes, kNodesToDecentFinish);
  }

  bool is_outdated(const Attempt& attempt) const {
    return attempt.before.best != standing_.best || attempt.before.to_beat != standing_.to_beat;
  }

  // Whether an attempt made now would go the same way.
  bool holds(const Attempt& attempt) const {
    if (is_outdated(attempt)) return false;
    if (attempt.before.nodes == standing_.nodes) return true;
    return standing_.best != Standing::kNoTotal &&
           standing_.nodes + attempt.nodes <= most_nodes(standing_);
  }

  bool commit(const Part& part, Attempt& attempt) {
    while (true) {
      if (!holds(attempt)) attempt = attempters_[0].attempt(part, standing_);
      {
        const std::lock_guard lock(mutex_);
        standing_.nodes += attempt.nodes;
        standing_.misses += attempt.misses;
        stopped_ = attempt.was_stopped;
        left_a_try_open_ |= attempt.left_a_try_open;
      }
      if (attempt.finished) tell_of(*attempt.finished);
      for (const Finish& finish : attempt.runners_up) {
        if (finish.total() < standing_.to_beat) tell_of(finish);
      }
      if (!attempt.finished) return !stopped_;
    }
  }

  void tell_of(const Finish& finish) {
    on_finish_(finish.cube, finish.moves);
    const size_t wanted = budget_.total_to_beat ? budget_.total_to_beat() : 0;
    const std::lock_guard lock(mutex_);
    if (finish.total() < standing_.best) {
      standing_.best = finish.total();
      standing_.best_finish = static_cast<int>(finish.moves.size());
    }
    standing_.to_beat =
        static_cast<int>(std::clamp<size_t>(wanted, standing_.best, standing_.to_beat));
  }

  const Pool& pool_;
  const FinishBudget& budget_;
  const TwoPhase::OnFinish& on_finish_;
  std::deque<Attempter> attempters_;  // by member of the team
  mutable std::mutex mutex_;          // for changing these two, and for reading on another thread
  Standing standing_;
  bool stopped_ = false;
  bool left_a_try_open_ = false;
};

}  // namespace

TwoPhase::Outcome TwoPhase::finish(const Pool& pool, const FinishBudget& budget,
                                   const OnFinish& on_finish) const {
  return Search(phase1_, phase2_, pool, budget, on_finish).run();
}

}  // namespace shortcube
