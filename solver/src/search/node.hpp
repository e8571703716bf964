// A position in the beam: 32 bytes that hold its numbers and the way to it, so that no earlier
// level need be kept.
//
//   word 0   the estimated distance (16 bits), the run (14), then numbers
//   word 1   numbers
//   2 and 3  the trail (see trails.hpp), below any numbers that found no room before
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "search/runs.hpp"
#include "search/stage.hpp"

namespace shortcube {

using Trail = __uint128_t;

// Not for std::stable_sort and its kin: in g++ 12 their buffers ignore this alignment.
struct alignas(32) Node {
  static constexpr float kUnitsPerMove = 1024;
  static constexpr int kFixedBits = 16 + Run::kBits;

  std::array<uint64_t, 4> words;

  float distance() const { return static_cast<uint16_t>(words[0]) / kUnitsPerMove; }
  bool is_at_goal() const { return static_cast<uint16_t>(words[0]) == 0; }
  Run run() const { return {static_cast<uint16_t>(words[0] >> 16 & ((1 << Run::kBits) - 1))}; }
};

// Where one stage's numbers lie in a node.
class NodeLayout {
 public:
  // Takes how many numbers each reading has. Throws std::logic_error if they do not fit.
  explicit NodeLayout(std::span<const uint32_t> sizes);

  // `number_of(reading)` gives each number.
  template <class NumberOf>
  void write(Node& node, NumberOf number_of, Run run, float distance, bool at_goal,
             Trail trail) const {
    const float units = std::min(std::max(1.0F, distance * Node::kUnitsPerMove), 65535.0F);
    Whole whole{uint32_t{run.index} << 16 | (at_goal ? 0 : static_cast<uint32_t>(units)), 0,
                static_cast<uint64_t>(trail), static_cast<uint64_t>(trail >> 64)};
#pragma GCC unroll 8
    for (size_t reading = 0; reading < kMostReadings; ++reading) {
      if (reading == readings_) break;
      whole |= uint64_t{number_of(reading)} << fields_[reading].shift & bits_of_fields_[reading];
    }
    std::memcpy(&node, &whole, sizeof node);
  }

  uint32_t number_of(const Node& node, size_t reading) const {
    const Field field = fields_[reading];
    return node.words[field.word] >> field.shift & field.mask;
  }
  Keys numbers_of(const Node& node) const {
    Keys numbers{};
    for (size_t reading = 0; reading < readings_; ++reading) {
      numbers[reading] = number_of(node, reading);
    }
    return numbers;
  }

  Trail largest_trail() const { return Trail{trail_mask_} << 64 | ~uint64_t{0}; }
  Trail trail_of(const Node& node) const {
    return Trail{node.words[3] & trail_mask_} << 64 | node.words[2];
  }
  void set_trail(Node& node, Trail trail) const {
    node.words[2] = static_cast<uint64_t>(trail);
    node.words[3] = (node.words[3] & ~trail_mask_) | static_cast<uint64_t>(trail >> 64);
  }

 private:
  using Whole = uint64_t __attribute__((vector_size(sizeof(Node))));

  struct Field {
    uint8_t word;
    uint8_t shift;
    uint32_t mask;
  };

  size_t readings_;
  std::array<Field, kMostReadings> fields_{};
  std::array<Whole, kMostReadings> bits_of_fields_{};
  uint64_t trail_mask_ = 0;  // of word 3
};

}  // namespace shortcube
