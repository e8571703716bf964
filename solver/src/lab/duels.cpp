#include "lab/duels.hpp"

#include <algorithm>
#include <iterator>

namespace shortcube::lab {
namespace {

constexpr int kPathsPerRun = 400;
// A path counts this much more than one a move longer. The 13 of the effective length would leave
// too few paths that count.
constexpr float kWorthOfAMove = 6;

Contender::Remoteness remoteness_of(const StageTables& tables, const Node& node) {
  const Keys numbers = tables.layout.numbers_of(node);
  Contender::Remoteness values{};
  size_t index = 0;
  for (const BoundLookup& lookup : tables.lookups) values[index++] = lookup.at(numbers);
  return values;
}

}  // namespace

void Journal::add(const LevelReport& level) {
  levels_.resize(level.length + 1);
  auto& [nodes, links, to_goal] = levels_.back();
  for (const Page page : level.nodes) nodes.insert(nodes.end(), page.begin(), page.end());
  std::ranges::copy(level.trails.of_level(level.length), std::back_inserter(links));
  to_goal.assign(level.to_goal.begin(), level.to_goal.end());
}

const Node& Journal::node_at(int length, uint32_t place) const {
  return std::ranges::upper_bound(levels_[length].nodes, place, {}, &Node::place)[-1];
}

float Journal::trails_along(int length, Link link) const {
  return link.is_start() ? 1 : node_at(length - 1, link.from).trails;
}

size_t Journal::draw_link(int length, std::span<const Link> links, Random& random) const {
  size_t drawn = 0;
  float total = 0;
  for (size_t place = 0; place == 0 || links[place - 1].has_next; ++place) {
    const float trails = trails_along(length, links[place]);
    total += trails;
    if (random.fraction() * total < trails) drawn = place;
  }
  return drawn;
}

Contender Journal::contender_at(const StageTables& tables, int length, uint32_t place) const {
  const Link link = levels_[length].links[place];
  const Contender::Remoteness own = remoteness_of(tables, node_at(length, place));
  if (link.is_start()) return {own, own, false, 0};
  const Node& parent = node_at(length - 1, link.from);
  return {own, remoteness_of(tables, parent), true, tables.stage.tuning.bonus_for(parent.trails)};
}

void Journal::draw_duels(const StageTables& tables, Random& random,
                         std::vector<Duel>& duels) const {
  struct Arrival {
    int length;
    Link link;
    double worth_so_far;
  };
  std::vector<Arrival> arrivals;
  double worth = 0;
  for (int length = 0; length < std::ssize(levels_); ++length) {
    for (const Link link : levels_[length].to_goal) {
      worth += trails_along(length, link) / compounded(kWorthOfAMove, length);
      arrivals.push_back({length, link, worth});
    }
  }
  for (int path = 0; path < kPathsPerRun && !arrivals.empty(); ++path) {
    auto [length, link, _] =
        *std::ranges::lower_bound(arrivals, random.fraction() * worth, {}, &Arrival::worth_so_far);
    while (!link.is_start()) {
      const std::span<const Link> links = levels_[--length].links;
      const uint32_t place = link.from + draw_link(length, links.subspan(link.from), random);
      link = links[place];
      const Contender winner = contender_at(tables, length, place);
      if (winner.own == Contender::Remoteness{}) continue;
      duels.push_back({winner, contender_at(tables, length, random.below(links.size()))});
    }
  }
}

}  // namespace shortcube::lab
