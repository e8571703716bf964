// Storage for the beam. A level's nodes are sorted into buckets as they arrive, in small pages.
// Pages of the old level are reused as soon as they are read, so two levels need little more
// memory than one.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "platform/prefetch.hpp"
#include "search/node.hpp"

namespace shortcube {

constexpr size_t kPageNodes = 128;

using Page = std::span<Node>;
using Pages = std::vector<Page>;

size_t nodes_in(const Pages& pages);

class Arena {
 public:
  // Takes less if that much is not to be had. Memory is not touched before it is needed.
  explicit Arena(size_t bytes);
  ~Arena();
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  size_t bytes_touched() const { return used_ * sizeof(Node); }

  Node* take_page();  // null if none is left
  void give_back(Node* page) { free_.push_back(page); }

 private:
  std::span<Node> nodes_;
  size_t used_ = 0;
  std::vector<Node*> free_;
};

class Level {
 public:
  static constexpr size_t kMostBuckets = 1024;

  explicit Level(Arena& arena) : arena_(&arena), buckets_(kMostBuckets) {}

  size_t size() const { return size_; }

  // Drops the node if memory has run out.
  void add(size_t bucket, const Node& node) {
    Bucket& to = buckets_[bucket];
    if (to.next == to.end && !grow(to)) return;
    prefetch_line(to.next + 4);
    *to.next++ = node;
    ++size_;
  }

  // Empties the level, and returns the buckets that are in use. All of a bucket's pages but the
  // last are full. The caller gives each back to the arena.
  std::vector<Pages> take_buckets();

 private:
  struct Bucket {
    Node* next = nullptr;
    Node* end = nullptr;
    std::vector<Node*> pages;
  };

  bool grow(Bucket& bucket);

  Arena* arena_;
  std::vector<Bucket> buckets_;
  size_t size_ = 0;
};

}  // namespace shortcube
