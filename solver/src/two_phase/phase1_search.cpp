#include "two_phase/phase1_search.hpp"

#include <algorithm>
#include <utility>

namespace shortcube {
namespace {

// Leaving phase 1's goal and coming back in fewer moves does nothing that phase 2 cannot.
constexpr int kShortestDetour = 5;

}  // namespace

Phase1Search::Phase1Search(const Phase1& tables, OnSolution on_solution, GoOn go_on)
    : tables_(tables), on_solution_(std::move(on_solution)), go_on_(std::move(go_on)) {
  for (int branch = 0; branch < kMoveCount; ++branch) {
    branches_after_[0] |= 1U << branch;
    if (!contains(kPhase2Moves, moves_[branch])) last_branches_ |= 1U << branch;
    for (int last = 0; last < kMoveCount; ++last) {
      if (may_follow(moves_[last], moves_[branch])) branches_after_[last + 1] |= 1U << branch;
    }
  }
}

void Phase1Search::add(const Cube3& cube, int shortest, int longest, uint32_t tag) {
  const Phase1::Position keys = Phase1::keys_of(cube);
  tables_.edges.prefetch_number_of(keys.edges);
  starts_.push_back({keys, shortest, std::min(longest, kLongest), tag});
  if (starts_.size() == kQueueLength) begin_starts();
}

void Phase1Search::begin_starts() {
  for (Start& start : starts_) {
    auto& [edges, twists] = start.position;
    edges = tables_.edges.number_of(edges);
    twists = tables_.twists.number_of(twists);
    tables_.distances.prefetch(tables_.distances.index(edges, twists));
  }
  for (const auto& [position, shortest, longest, tag] : starts_) {
    const int distance = tables_.distances.at(position.edges, position.twists);
    for (int length = std::max(shortest, distance); length <= longest; ++length) {
      push({0, position, tag}, length, distance);
    }
  }
  starts_.clear();
}

void Phase1Search::finish() {
  begin_starts();
  for (int left = kLongest; left > 0; --left) {
    if (left <= Descents::kFarthest) expand_descents(left);
    expand_in_full(left);
  }
}

void Phase1Search::push(const Node& node, int left, int distance) {
  if (left == 0) return report(node);
  const auto [edges, twists] = node.position;
  tables_.edges.prefetch_children(edges);
  tables_.twists.prefetch_children(twists);
  if (distance < left || left > Descents::kFarthest) return push_in_full(node, left);
  tables_.descents.prefetch(tables_.distances.index(edges, twists));
  descents_[left].push_back(node);
  if (descents_[left].size() == kQueueLength) expand_descents(left);
}

void Phase1Search::push_in_full(const Node& node, int left) {
  in_full_[left].push_back(node);
  if (in_full_[left].size() == kQueueLength) expand_in_full(left);
}

void Phase1Search::expand_descents(int left) {
  std::vector<Node>& queue = descents_[left];
  if (queue.empty() || !go_on_(queue.size())) return queue.clear();
  for (const Node& node : queue) {
    const auto [edges, twists] = node.position;
    const uint32_t branches =
        tables_.descents.branches(tables_.distances.index(edges, twists), edges);
    if (branches == 0) push_in_full(node, left);
    for (uint32_t rest = branches & branches_after_[node.path & 31]; rest != 0; rest &= rest - 1) {
      const int branch = __builtin_ctz(rest);
      const Phase1::Position next{tables_.edges.child(edges, branch),
                                  tables_.twists.child(twists, branch)};
      push(node.child(branch, next), left - 1, left - 1);
    }
  }
  queue.clear();
}

void Phase1Search::expand_in_full(int left) {
  using ByBranch = std::array<uint32_t, padded(kMoveCount)>;
  struct Children {
    ByBranch edges;
    ByBranch twist_scratch;
    ByBranch indexes;
    const uint32_t* twists;
    uint32_t branches;
  };
  std::vector<Node>& queue = in_full_[left];
  if (queue.empty() || !go_on_(queue.size())) return queue.clear();

  const DistanceTable& distances = tables_.distances;
  std::array<Children, kQueueLength> all;
  for (size_t place = 0; place < queue.size(); ++place) {
    const Node& node = queue[place];
    Children& children = all[place];
    children.branches = branches_after_[node.path & 31] & (left == 1 ? last_branches_ : ~0U);
    tables_.edges.compute_children(node.position.edges, children.edges.data());
    children.twists = tables_.twists.children(node.position.twists, children.twist_scratch.data());
    for (int branch = 0; branch < kMoveCount; branch += kLanes) {
      store(&children.indexes[branch],
            distances.index(load(&children.edges[branch]), load(children.twists + branch)));
    }
    for (uint32_t rest = children.branches; rest != 0; rest &= rest - 1) {
      distances.prefetch(children.indexes[__builtin_ctz(rest)]);
    }
  }

  const int nearest = left > 1 && left <= kShortestDetour ? 1 : 0;
  for (size_t place = 0; place < queue.size(); ++place) {
    const Node& node = queue[place];
    const Children& children = all[place];
    uint32_t in_reach = 0;
    for (uint32_t rest = children.branches; rest != 0; rest &= rest - 1) {
      const int distance = distances.entry(children.indexes[__builtin_ctz(rest)]);
      in_reach |= rest & -rest & -(uint32_t{distance >= nearest} & uint32_t{distance < left});
    }
    for (; in_reach != 0; in_reach &= in_reach - 1) {
      const int branch = __builtin_ctz(in_reach);
      push(node.child(branch, {children.edges[branch], children.twists[branch]}), left - 1,
           distances.entry(children.indexes[branch]));
    }
  }
  queue.clear();
}

void Phase1Search::report(const Node& node) {
  solution_.clear();
  for (auto path = node.path; path != 0; path >>= 5) solution_.push_back(moves_[(path & 31) - 1]);
  std::ranges::reverse(solution_);
  on_solution_(node.tag, solution_);
}

}  // namespace shortcube
