#include "endgame/centres.hpp"

#include <algorithm>
#include <climits>
#include <map>
#include <set>
#include <utility>

#include "endgame/edges.hpp"
#include "endgame/pieces.hpp"

namespace shortcube {
namespace {

constexpr int kMostWrongCentres = 16;    // two faces of the 5x5
constexpr int kMovesPerWrongCentre = 2;  // what the beam expects each to cost
constexpr size_t kShortestCommutator = 4;

// Either a cube's, or what some moves do to any cube's.
struct Centres {
  Slots x;
  Slots t;

  // Those that the puzzle lacks are the same on all its cubes.
  static Centres of(const Puzzle& puzzle, const Shuffle& all) {
    return {all[kXCentres], puzzle.has(kTCentres) ? all[kTCentres] : Slots{}};
  }
  Centres then(const Centres& effect) const { return {picked(x, effect.x), picked(t, effect.t)}; }
  int unlike(const Centres& other) const {
    return 2 * kSlots - count_alike(x, other.x) - count_alike(t, other.t);
  }
  uint64_t hash() const { return hash_of(x, t); }
};

// With no fixed centres, the solved cube is held so that it differs least.
Centres nearest_goal(const Puzzle& puzzle, const Centres& centres) {
  std::vector<Centres> goals;
  for (const Moves& rotation : puzzle.rotations()) {
    goals.push_back(Centres::of(puzzle, moved(Cube::solved(), rotation)));
  }
  return std::ranges::min(goals, {}, [&](const Centres& goal) { return goal.unlike(centres); });
}

// Moves as a hand makes them: a middle layer takes its fixed centres along, which for the search
// is a turn of all else, after which the cube is held another way.
Moves with_the_core_still(const Moves& by_hand) {
  Moves moves;
  Symmetry held{};
  for (const Move move : by_hand) {
    moves.push_back(held(move));
    for (int turn = 0; move.block() == kBothWide && turn < move.quarters(); ++turn) {
      held = Symmetry::quarter_turn(move.axis()).then(held);
    }
  }
  return moves;
}

// Each way to turn one or two inner layers of an axis together.
std::vector<Moves> inner_turns(const Puzzle& puzzle) {
  std::vector<Moves> turns;
  for (const Move near : moves_in(moves_where([](Move m) { return m.block() == kNearInner; }))) {
    const Move far = Move::of(near.axis(), kFarInner, near.quarters());
    const Move middle = Move::of(near.axis(), kBothWide, near.quarters()).inverse();
    turns.insert(turns.end(), {{near}, {far}, {near, far}});
    if (puzzle.has_fixed_centres()) {
      turns.insert(turns.end(), {{middle}, {near, middle}, {far, middle}});
    }
  }
  return turns;
}

struct Commutator {
  Centres effect;
  Moves moves;
};

// The shortest for each effect, of [a, b] and [a, s b s'] for inner turns a and b and an outer s.
std::vector<Commutator> commutators_of_centres(const Puzzle& puzzle, MoveSet metric) {
  std::map<uint64_t, Commutator> by_effect;
  const auto add = [&](const Moves& one, const Moves& other) {
    const Moves moves = with_the_core_still(joined({one, other, inverse(one), inverse(other)}));
    const Shuffle effect = effect_of(moves);
    const auto stays = [&](Kind kind) {
      return is_centre(kind) || effect[kind] == Slots::identity();
    };
    if (!std::ranges::all_of(puzzle.kinds, stays)) return;
    const Commutator found{Centres::of(puzzle, effect), five_by_five().shortened(moves, metric)};
    Commutator& kept = by_effect.try_emplace(found.effect.hash(), found).first->second;
    if (found.moves.size() < kept.moves.size()) kept = found;
  };
  const std::vector<Moves> turns = inner_turns(puzzle);
  for (const Moves& a : turns) {
    for (const Moves& b : turns) {
      add(a, b);
      for (const Move outer : moves_in(kOuterTurns & ~moves_on(b.front().axis()))) {
        const Moves carried = joined({{outer}, b, {outer.inverse()}});
        add(a, carried);
        add(carried, a);
      }
    }
  }
  std::vector<Commutator> commutators;
  commutators.reserve(by_effect.size());
  for (auto& [hash, commutator] : by_effect) commutators.push_back(std::move(commutator));
  return commutators;
}

class CentreBeam {
 public:
  CentreBeam(const Puzzle& puzzle, const Centres& start, MoveSet metric, size_t width)
      : puzzle_(puzzle),
        goal_(nearest_goal(puzzle, start)),
        set_ups_(moves_in(metric & puzzle.moves)),
        metric_(metric),
        width_(width),
        commutators_(commutators_of_centres(puzzle, metric)),
        next_{{start, {}, goal_.unlike(start)}} {}

  std::optional<Moves> run(const Deadline& deadline) {
    while (!next_.empty()) {
      keep_the_best();
      const std::vector<Line> level = std::exchange(next_, {});
      score_to_beat_ = INT_MAX;
      for (const Line& line : level) {
        if (deadline.has_passed()) return shortest_;
        if (shortest_ && line.moves.size() + kShortestCommutator >= shortest_->size()) continue;
        extend(line, {});
        for (const Move set_up : set_ups_) extend(line, {set_up});
      }
    }
    return shortest_;
  }

 private:
  // As on a 5x5, so that it is held the same afterwards.
  Moves shortened(const Moves& moves) const { return five_by_five().shortened(moves, metric_); }

  struct Line {
    Centres centres;
    Moves moves;
    int wrong;

    int score() const { return static_cast<int>(moves.size()) + kMovesPerWrongCentre * wrong; }
  };

  void extend(const Line& line, const Moves& set_up) {
    const Centres effect = Centres::of(puzzle_, effect_of(set_up));
    const Centres undoing = Centres::of(puzzle_, effect_of(inverse(set_up)));
    const Centres centres = line.centres.then(effect);
    const Centres goal = goal_.then(effect);
    const Moves before = shortened(joined({line.moves, set_up}));
    for (const Commutator& commutator : commutators_) {
      const Centres after = centres.then(commutator.effect);
      const int wrong = after.unlike(goal);
      if (wrong >= line.wrong) continue;
      // A move or two may cancel, so this is only what it can hope for.
      const int hope =
          static_cast<int>(before.size() + commutator.moves.size() + set_up.size()) - 2;
      if (wrong > 0 && hope + kMovesPerWrongCentre * wrong >= score_to_beat_) continue;
      keep({after.then(undoing), shortened(joined({before, commutator.moves, inverse(set_up)})),
            wrong});
    }
  }

  void keep(Line line) {
    if (line.wrong == 0) {
      if (!shortest_ || line.moves.size() < shortest_->size()) shortest_ = std::move(line.moves);
      return;
    }
    next_.push_back(std::move(line));
    if (next_.size() < 2 * width_) return;
    keep_the_best();
    if (next_.size() == width_) score_to_beat_ = next_.back().score();
  }

  void keep_the_best() {
    std::ranges::stable_sort(next_, {}, &Line::score);
    std::set<uint64_t> seen;
    std::erase_if(next_,
                  [&](const Line& line) { return !seen.insert(line.centres.hash()).second; });
    next_.resize(std::min(next_.size(), width_));
  }

  const Puzzle& puzzle_;
  Centres goal_;
  Moves set_ups_;
  MoveSet metric_;
  size_t width_;
  std::vector<Commutator> commutators_;
  std::vector<Line> next_;
  int score_to_beat_ = 0;
  std::optional<Moves> shortest_;
};

}  // namespace

bool has_only_last_centres_left(const Puzzle& puzzle, const Cube& cube) {
  if (count_unpaired_edges(puzzle, cube) > kMostUnpairedEdges) return false;
  const Centres centres = Centres::of(puzzle, cube);
  const int wrong = centres.unlike(nearest_goal(puzzle, centres));
  return wrong > 0 && wrong <= kMostWrongCentres;
}

std::optional<Moves> solve_last_centres(const Puzzle& puzzle, const Cube& cube, MoveSet metric,
                                        size_t beam_width, const Deadline& deadline) {
  return CentreBeam(puzzle, Centres::of(puzzle, cube), metric, beam_width).run(deadline);
}

}  // namespace shortcube
