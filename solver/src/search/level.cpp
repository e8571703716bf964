#include "search/level.hpp"

#include <new>

#include "platform/memory.hpp"

namespace shortcube {

Arena::Arena(size_t bytes) {
  constexpr size_t kPageBytes = kPageNodes * sizeof(Node);
  for (size_t pages = bytes / kPageBytes; pages > 0; pages /= 2) {
    void* memory = reserve_pages(pages * kPageBytes);
    if (memory == nullptr) continue;
    nodes_ = {static_cast<Node*>(memory), pages * kPageNodes};
    return;
  }
  throw std::bad_alloc();
}

Arena::~Arena() { release_pages(nodes_.data(), nodes_.size_bytes()); }

Node* Arena::take_page() {
  if (!free_.empty()) {
    Node* page = free_.back();
    free_.pop_back();
    return page;
  }
  if (used_ == nodes_.size()) return nullptr;
  used_ += kPageNodes;
  return &nodes_[used_ - kPageNodes];
}

bool Level::grow(Bucket& bucket) {
  Node* page = arena_->take_page();
  if (page == nullptr) return false;
  bucket.pages.push_back(page);
  bucket.next = page;
  bucket.end = page + kPageNodes;
  return true;
}

std::vector<Pages> Level::take_buckets() {
  std::vector<Pages> taken;
  for (Bucket& bucket : buckets_) {
    if (bucket.pages.empty()) continue;
    Pages& pages = taken.emplace_back();
    for (Node* page : bucket.pages) {
      pages.emplace_back(page, page == bucket.pages.back() ? bucket.next : page + kPageNodes);
    }
    bucket.pages.clear();
    bucket.next = bucket.end = nullptr;
  }
  size_ = 0;
  return taken;
}

size_t nodes_in(const Pages& pages) {
  size_t nodes = 0;
  for (const Page page : pages) nodes += page.size();
  return nodes;
}

}  // namespace shortcube
