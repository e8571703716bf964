// Asks for a cache line ahead of its use.
#pragma once

namespace shortcube {

constexpr int kNumbersInLine = 16;  // of 32 bits

// g++ takes a function that only prefetches for one that does nothing, and deletes the calls to it.
// The empty statement counts as an effect.
inline void prefetch_line(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");
}

}  // namespace shortcube
