#include "lab/duels.hpp"

namespace shortcube::lab {
namespace {

constexpr int kPathsPerRun = 400;
// A path counts this much more than one a move longer. The 13 of the effective length would leave
// too few paths that count.
constexpr float kWorthOfAMove = 6;

// Follows a node's trail back to its start.
class Ancestry {
 public:
  Ancestry(const StageTables& tables, const Trails& trails, const Node& node)
      : tables_(tables),
        numbers_(tables.layout.numbers_of(node)),
        moves_(trails.moves_of(tables.layout.trail_of(node))) {}

  bool step_back() {
    if (moves_.empty()) return false;
    const int branch = tables_.stage.space.branch_of(moves_.back().inverse());
    moves_.pop_back();
    for (size_t reading = 0; reading < tables_.numberings.size(); ++reading) {
      numbers_[reading] = tables_.numberings[reading].child(numbers_[reading], branch);
    }
    return true;
  }

  // The node in hand. Its parent is in hand afterwards.
  Contender take() {
    const Contender::Remoteness own = remoteness();
    const bool has_parent = step_back();
    return {own, remoteness(), has_parent};
  }

 private:
  Contender::Remoteness remoteness() const {
    Contender::Remoteness values{};
    size_t index = 0;
    for (const BoundLookup& lookup : tables_.lookups) values[index++] = lookup.at(numbers_);
    return values;
  }

  const StageTables& tables_;
  Keys numbers_;
  Moves moves_;
};

}  // namespace

void Journal::add(int length, const Node& node, const Trails& trails) {
  if (levels_[length].empty() && goals_[length].empty()) trails_.emplace(trails);
  (node.is_at_goal() ? goals_ : levels_)[length].push_back(node);
}

// Negative if no node reached the goal.
int Journal::draw_goal_length(Random& random) const {
  int drawn = -1;
  double total = 0;
  for (int length = 0; length <= Partial::kRoom; ++length) {
    const auto count = static_cast<double>(goals_[length].size());
    total = total * kWorthOfAMove + count;
    if (random.fraction() * total < count) drawn = length;
  }
  return drawn;
}

void Journal::draw_duels(const StageTables& tables, Random& random,
                         std::vector<Duel>& duels) const {
  const auto ancestry_of_any = [&](const std::vector<Node>& nodes) {
    return Ancestry(tables, *trails_, nodes[random.below(nodes.size())]);
  };
  for (int path = 0; path < kPathsPerRun; ++path) {
    int length = draw_goal_length(random);
    if (length < 0) return;
    Ancestry winners = ancestry_of_any(goals_[length]);
    for (bool goes_on = winners.step_back(); goes_on;) {
      const Contender winner = winners.take();
      goes_on = winner.has_parent;
      const std::vector<Node>& level = levels_[--length];
      if (level.empty() || winner.own == Contender::Remoteness{}) continue;
      duels.push_back({winner, ancestry_of_any(level).take()});
    }
  }
}

}  // namespace shortcube::lab
