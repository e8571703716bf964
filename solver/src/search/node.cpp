#include "search/node.hpp"

#include <bit>
#include <stdexcept>

namespace shortcube {

NodeLayout::NodeLayout(std::span<const uint32_t> sizes) : readings_(sizes.size()) {
  // Each word fills from the top.
  std::array<int, 3> free_bits{64 - Node::kFixedBits, 64, 64};
  for (size_t reading = 0; reading < sizes.size(); ++reading) {
    const int bits = std::max<int>(std::bit_width(sizes[reading] - 1), 1);
    const auto room = std::ranges::find_if(free_bits, [bits](int free) { return free >= bits; });
    if (room == free_bits.end()) throw std::logic_error("a stage's numbers do not fit in a node");
    const auto word = static_cast<uint8_t>(room - free_bits.begin());
    *room -= bits;
    const auto shift = static_cast<uint8_t>(*room + (word == 0 ? Node::kFixedBits : 0));
    fields_.at(reading) = {word, shift, ~0U >> (32 - bits)};
    bits_of_fields_[reading][word] = uint64_t{fields_[reading].mask} << shift;
  }
}

}  // namespace shortcube
