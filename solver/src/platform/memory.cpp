#include "platform/memory.hpp"

#include <malloc.h>
#include <sys/mman.h>

#include <memory>

namespace shortcube {

void* reserve_pages(size_t bytes) {
  void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) return nullptr;
  ask_for_huge_pages(start, bytes);
  return start;
}

void release_pages(void* start, size_t bytes) { munmap(start, bytes); }

void ask_for_huge_pages(void* start, size_t bytes) {
  constexpr size_t kHugePage = 2 << 20;
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr) {
    madvise(start, bytes, MADV_HUGEPAGE);
  }
}

void share_one_heap() {
#ifdef M_ARENA_MAX
  mallopt(M_ARENA_MAX, 1);
#endif
}

}  // namespace shortcube
