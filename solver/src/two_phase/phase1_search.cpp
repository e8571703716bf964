#include "two_phase/phase1_search.hpp"

#include <algorithm>
#include <utility>

namespace shortcube {

Phase1Search::Phase1Search(const Phase1& tables, OnSolution on_solution, GoOn go_on)
    : tables_(tables),
      graph_(tables.graph),
      on_solution_(std::move(on_solution)),
      go_on_(std::move(go_on)) {
  std::ranges::transform(moves_, turns_.begin(),
                         [](Move move) { return Order::of(Cube3::of(move)); });
  for (uint32_t code = 0; code < views_.size(); ++code) {
    View& view = views_[code];
    view.to_representative = OrderSymmetry(graph_.space.group.spatial_part(code).inverse());
    view.and_back = Tails::Ending(view.to_representative.way_back());
    for (int branch = 0; branch < kMoveCount; ++branch) {
      const uint32_t seen = graph_.edges.branch_seen_by_class(code, branch);
      view.own_branch[seen] = branch;
      view.branches_after[0] |= 1U << seen;
      if (!contains(kPhase2Moves, moves_[branch])) view.last_branches |= 1U << seen;
      for (int last = 0; last < kMoveCount; ++last) {
        if (may_follow(moves_[last], moves_[branch])) view.branches_after[last + 1] |= 1U << seen;
      }
    }
  }
}

void Phase1Search::add(const Cube3& cube, const Order& order, Lengths lengths, uint32_t tag) {
  const Position keys = Phase1Graph::keys_of(cube);
  graph_.edges.prefetch_number_of(keys.edges);
  starts_.push_back({order, keys, lengths, tag});
  if (starts_.size() == kQueueLength) begin_starts();
}

void Phase1Search::begin_starts() {
  for (Start& start : starts_) {
    auto& [edges, twists] = start.position;
    edges = graph_.edges.number_of(edges);
    twists = graph_.twists.number_of(twists);
    graph_.distances.prefetch(graph_.index_of(start.position));
  }
  for (const auto& [order, position, lengths, tag] : starts_) {
    for (int left = std::max(lengths.shortest, graph_.distance_of(position));
         left <= std::min(lengths.longest, kLongest); ++left) {
      Queue& queue = queues_[left];
      queue.nodes[queue.size++] = {order, 0, position, tag, lengths.in_both_phases - left};
      expand_if_full(left);
    }
  }
  starts_.clear();
}

void Phase1Search::finish() {
  begin_starts();
  for (int left = kLongest; left >= 0; --left) expand(left);
}

// Empties a queue. Its nodes stay in place, since their children go to another.
std::span<const Phase1Search::Node> Phase1Search::take(int left) {
  const size_t size = std::exchange(queues_[left].size, 0);
  return {queues_[left].nodes.data(), size > 0 && go_on_(size) ? size : 0};
}

// A prefetch that misses the TLB holds up all that follows it, so they are best made together.
void Phase1Search::prefetch_children(std::span<const Node> nodes) const {
  for (const Node& node : nodes) {
    const auto [edges, twists] = graph_.children_of(node.position.representative());
    for (const uint32_t* row : {edges, twists}) {
      prefetch_line(row);
      prefetch_line(row + kMoveCount - 1);
    }
  }
}

// The branches are as the node's representative sees them.
[[gnu::always_inline]] inline void Phase1Search::add_children(const Node& node, uint32_t branches,
                                                              int left) {
  const uint32_t code = node.position.code();
  const auto children = graph_.children_of(node.position.representative());
  Queue& queue = queues_[left];
  size_t size = queue.size;
  for (; branches != 0; branches &= branches - 1) {
    const int branch = __builtin_ctz(branches);
    const int own = views_[code].own_branch[branch];
    queue.nodes[size++] = {node.order.then(turns_[own]), node.path << 5 | (own + 1),
                           children[branch].image(code), node.tag, node.limit};
  }
  queue.size = size;
  expand_if_full(left);
}

void Phase1Search::search_for_family(const Cube3& cube, int length, uint32_t first_branches,
                                     const FamilyFilter& filter) {
  const auto [edges, twists] = Phase1Graph::keys_of(cube);
  const Position position{graph_.edges.number_of(edges), graph_.twists.number_of(twists)};
  family_filter_ = &filter;
  add_children({{Slots::identity()}, 0, position, 0, 0}, first_branches, length - 1);
  finish();
  family_filter_ = nullptr;
}

inline void Phase1Search::expand_if_full(int left) {
  if (queues_[left].size >= kQueueLength) expand(left);
}

void Phase1Search::expand(int left) {
  if (left == Descents::kFarthest + 1) return expand_into_descents();
  if (left == Descents::kFarthest) return expand_descents();
  if (left == Tails::kLength)
    return family_filter_ != nullptr ? try_tails<true>() : try_tails<false>();
  if (left > 0) return expand_by_distance(left);
  for (const Node& node : take(0)) {
    if (tables_.filter.may_finish(node.order.key(), node.limit)) report(node.path, node.tag);
  }
}

// Finds where each child is in a table and asks for it, and a few nodes later reads it. A branch
// that is not allowed reads the table's start, so that no loop's length depends on the node.
template <class Locate, class Prefetch, class IsInReach>
void Phase1Search::expand_in_full(int left, Locate locate, Prefetch prefetch,
                                  IsInReach is_in_reach) {
  constexpr size_t kAhead = 7;
  const std::span<const Node> nodes = take(left);
  prefetch_children(nodes);
  std::array<std::array<uint32_t, padded(kMoveCount)>, kAhead + 1> in_hand;
  for (size_t step = 0; step < nodes.size() + kAhead; ++step) {
    if (step < nodes.size()) {
      auto& places = in_hand[step % in_hand.size()];
      const auto [edges, twists] = graph_.children_of(nodes[step].position.representative());
      const uint32_t allowed = branches_of(nodes[step]);
#pragma GCC unroll 5
      for (int branch = 0; branch < kMoveCount; branch += kLanes) {
        const Words index = graph_.distances.index(load(edges + branch), load(twists + branch));
        store(&places[branch], locate(index) & lanes_in(allowed >> branch));
      }
      for (int branch = 0; branch < kMoveCount; ++branch) prefetch(places[branch]);
    }
    if (step < kAhead || step - kAhead >= nodes.size()) continue;
    const auto& places = in_hand[(step - kAhead) % in_hand.size()];
    uint32_t in_reach = 0;
#pragma GCC unroll 18
    for (int branch = 0; branch < kMoveCount; ++branch) {
      in_reach |= uint32_t{is_in_reach(places[branch])} << branch;
    }
    const Node& node = nodes[step - kAhead];
    if (left == 1) in_reach &= views_[node.position.code()].last_branches;
    add_children(node, in_reach & branches_of(node), left - 1);
  }
}

void Phase1Search::expand_by_distance(int left) {
  const DistanceTable distances = graph_.distances;
  const int nearest = left > 1 && left <= Phase1Graph::kShortestDetour ? 1 : 0;
  expand_in_full(
      left, std::identity(), [=](uint32_t index) { distances.prefetch(index); },
      [=](uint32_t index) {
        return static_cast<unsigned>(distances.entry(index) - nearest) <
               static_cast<unsigned>(left - nearest);
      });
}

void Phase1Search::expand_into_descents() {
  const Descents descents = tables_.descents;
  expand_in_full(
      Descents::kFarthest + 1, [](Words index) { return Descents::spot_of(index); },
      [=](uint32_t spot) { descents.prefetch_spot(spot); },
      [=](uint32_t spot) { return descents.has(spot); });
}

void Phase1Search::expand_descents() {
  const std::span<const Node> nodes = take(Descents::kFarthest);
  const Descents& descents = tables_.descents;
  std::array<uint32_t, kQueueRoom> places;
  for (size_t at = 0; at < nodes.size(); ++at) {
    places[at] = descents.place_of(Descents::spot_of(graph_.index_of(nodes[at].position)));
  }
  for (size_t at = 0; at < nodes.size(); ++at) descents.prefetch_place(places[at]);
  prefetch_children(nodes);
  for (size_t at = 0; at < nodes.size(); ++at) {
    add_children(nodes[at], descents.branches_at(places[at]) & branches_of(nodes[at]),
                 Tails::kLength);
  }
}

// The finish filter is the same under every symmetry. A family's is not, so there the pieces go to
// the representative's tails and back.
template <bool kForFamily>
void Phase1Search::try_tails() {
  const std::span<const Node> nodes = take(Tails::kLength);
  const Tails& tails = tables_.tails;
  std::array<uint32_t, kQueueRoom> buckets;
  for (size_t at = 0; at < nodes.size(); ++at) {
    buckets[at] = Tails::bucket_of(graph_.index_of(nodes[at].position));
  }
  std::array<Tails::Places, kQueueRoom> places;
  for (size_t at = 0; at < nodes.size(); ++at) places[at] = tails.places_in(buckets[at]);
  for (size_t at = 0; at < nodes.size(); ++at) tails.prefetch(places[at]);
  for (size_t at = 0; at < nodes.size(); ++at) {
    const Node& node = nodes[at];
    const View& view = views_[node.position.code()];
    const Order order = kForFamily ? view.to_representative.carried(node.order)
                                   : view.to_representative(node.order);
    const auto [first, end] = places[at];
    constexpr uint32_t kTailsPerNode = 64;  // a position near the goal has thousands
    if (end > first + kTailsPerNode && !go_on_((end - first) / kTailsPerNode)) return;
    const auto may_finish = [&, limit = node.limit](uint64_t key) {
      return kForFamily ? family_filter_->may_finish(key) : tables_.filter.may_finish(key, limit);
    };
    for (uint32_t place = first; place < end; place += Tails::kTogether) {
      const auto keys = tails.keys_after(order, place, kForFamily ? &view.and_back : nullptr);
#pragma GCC unroll 4
      for (uint32_t next = 0; next < Tails::kTogether; ++next) {
        if (may_finish(keys[next]) && place + next < end) [[unlikely]] {
          try_tail(node, place + next);
        }
      }
    }
  }
}

// The tail may be another position's.
void Phase1Search::try_tail(const Node& node, uint32_t place) {
  Position position = node.position;
  __uint128_t path = node.path;
  for (const int branch : tables_.tails.branches_at(place)) {
    const int own = views_[node.position.code()].own_branch[branch];
    position = graph_.child(position, own);
    path = path << 5 | (own + 1);
  }
  if (graph_.distance_of(position) == 0) report(path, node.tag);
}

void Phase1Search::report(__uint128_t path, uint32_t tag) {
  solution_.clear();
  for (; path != 0; path >>= 5) solution_.push_back(moves_[(path & 31) - 1]);
  std::ranges::reverse(solution_);
  on_solution_(tag, solution_);
}

}  // namespace shortcube
