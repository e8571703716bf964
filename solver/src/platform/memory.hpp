// Large blocks of memory, in pages of 2 MB where the system grants them.
#pragma once

#include <cstddef>

namespace shortcube {

// Null if there is no room. The pages are not touched before they are needed.
void* reserve_pages(size_t bytes);
void release_pages(void* start, size_t bytes);

// Only a wish, for the whole 2 MB pages within this block.
void ask_for_huge_pages(void* start, size_t bytes);

// Or each thread's heap would take 64 MB of a capped address space.
void share_one_heap();

}  // namespace shortcube
