#include "search/level.hpp"

#include <sys/mman.h>

#include <new>

namespace shortcube {

Arena::Arena(size_t bytes) {
  constexpr size_t kPageBytes = kPageNodes * sizeof(Node);
  for (size_t pages = bytes / kPageBytes; pages > 0; pages /= 2) {
    void* memory = mmap(nullptr, pages * kPageBytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) continue;
    madvise(memory, pages * kPageBytes, MADV_HUGEPAGE);  // only a wish
    nodes_ = {static_cast<Node*>(memory), pages * kPageNodes};
    return;
  }
  throw std::bad_alloc();
}

Arena::~Arena() { munmap(nodes_.data(), nodes_.size_bytes()); }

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

std::vector<std::span<Node>> Level::take_pages() {
  std::vector<std::span<Node>> pages;
  for (Bucket& bucket : buckets_) {
    for (Node* page : bucket.pages) {
      pages.emplace_back(page, page == bucket.pages.back() ? bucket.next : page + kPageNodes);
    }
    bucket.pages.clear();
    bucket.next = bucket.end = nullptr;
  }
  size_ = 0;
  return pages;
}

}  // namespace shortcube
