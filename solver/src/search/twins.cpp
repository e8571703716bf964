#include "search/twins.hpp"

#include <array>
#include <bit>
#include <deque>

namespace shortcube {
namespace {

constexpr size_t kFewestNodesPerTask = 8192;

// Twins share a bucket, so the table that finds them is small enough for the cache.
class Merger {
 public:
  // The first node of each position is its *head*. The heads move to the front of the bucket, and
  // the pages shrink to them.
  void merge(Pages& bucket, std::span<Link> links, uint32_t first_place) {
    find_heads(bucket, links.size());
    uint32_t place = 0;
    for (uint32_t head = 0; head < sizes_.size(); ++head) {
      node_at(bucket, head).place = first_place + place;
      place += sizes_[head];
    }
    for (auto [link, head] : found_) {
      link.has_next = has_link_[head];
      has_link_[head] = 1;
      links[node_at(bucket, head).place - first_place + --sizes_[head]] = link;
    }
    size_t heads = sizes_.size();
    for (Page& page : bucket) {
      page = page.first(std::min(heads, page.size()));
      heads -= page.size();
    }
  }

 private:
  static constexpr uint32_t kNone = ~0U;

  struct Found {
    Link link;
    uint32_t head;
  };

  static Node& node_at(const Pages& bucket, size_t index) {
    return bucket[index / kPageNodes][index % kPageNodes];
  }

  void find_heads(const Pages& bucket, size_t nodes) {
    heads_.assign(std::bit_ceil(3 * nodes), kNone);
    found_.resize(nodes);
    sizes_.clear();
    Found* found = found_.data();
    std::array<size_t, kPageNodes> slots;
    for (const Page& page : bucket) {
      const Node* next_page = (&page == &bucket.back() ? page : (&page)[1]).data();
      for (size_t at = 0; at < page.size(); ++at) {
        slots[at] = page[at].hash_of_position() & (heads_.size() - 1);
        prefetch_line(&heads_[slots[at]]);
      }
      for (size_t at = 0; at < page.size(); ++at) {
        prefetch_line(next_page + at);
        const Link link = page[at].link();
        *found++ = {link, join_head(bucket, page[at], slots[at])};
      }
    }
    has_link_.assign(sizes_.size(), 0);
  }

  uint32_t join_head(const Pages& bucket, const Node& node, size_t slot) {
    for (; heads_[slot] != kNone; slot = (slot + 1) & (heads_.size() - 1)) {
      Node& head = node_at(bucket, heads_[slot]);
      if (!head.is_twin_of(node)) continue;
      head.take_in(node);
      ++sizes_[heads_[slot]];
      return heads_[slot];
    }
    heads_[slot] = sizes_.size();
    node_at(bucket, sizes_.size()) = node;
    sizes_.push_back(1);
    return heads_[slot];
  }

  std::vector<uint32_t> heads_;    // by the hash of their position
  std::vector<Found> found_;       // by node
  std::vector<uint32_t> sizes_;    // by head: its links that are yet to be written
  std::vector<uint8_t> has_link_;  // by head
};

}  // namespace

Pages merge_twins(Level& level, std::span<Link> links, Arena& arena, Team& team) {
  std::vector<Pages> buckets = level.take_buckets();
  std::vector<uint32_t> first_places{0};
  std::vector<size_t> first_of_task{0};
  for (const Pages& bucket : buckets) {
    first_places.push_back(first_places.back() + nodes_in(bucket));
    if (first_places.back() >= first_places[first_of_task.back()] + kFewestNodesPerTask ||
        &bucket == &buckets.back()) {
      first_of_task.push_back(first_places.size() - 1);
    }
  }

  std::deque<Merger> mergers(team.size());
  std::vector<int> no_results;
  team.in_order(
      first_of_task.size() - 1, no_results,
      [&](size_t member, size_t task, int /*result*/) {
        for (size_t bucket = first_of_task[task]; bucket < first_of_task[task + 1]; ++bucket) {
          const uint32_t first = first_places[bucket];
          mergers[member].merge(buckets[bucket],
                                links.subspan(first, first_places[bucket + 1] - first), first);
        }
      },
      [](size_t /*task*/, int /*result*/) { return true; });

  Pages merged;
  for (const Pages& bucket : buckets) {
    for (const Page page : bucket)
      page.empty() ? arena.give_back(page.data()) : merged.push_back(page);
  }
  return merged;
}

}  // namespace shortcube
