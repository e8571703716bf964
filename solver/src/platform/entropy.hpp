// Bits that no seed decides.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <system_error>

namespace shortcube {

inline uint64_t unforeseeable_bits() {
  uint64_t bits = 0;
  if (getentropy(&bits, sizeof bits) != 0) throw std::system_error(errno, std::generic_category());
  return bits;
}

}  // namespace shortcube
