// A position in the beam, in 32 bytes.
//
//   word 0    the estimated distance (16 bits), the run (14), the last branch (8), then numbers
//   1 and 2   numbers
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "platform/random.hpp"
#include "search/runs.hpp"
#include "search/stage.hpp"
#include "search/trails.hpp"

namespace shortcube {

// Not for std::stable_sort and its kin: in g++ 12 their buffers ignore this alignment.
struct alignas(32) Node {
  static constexpr float kUnitsPerMove = 1024;
  static constexpr int kRunShift = 16;
  static constexpr int kBranchShift = kRunShift + Run::kBits;
  static constexpr int kFixedBits = kBranchShift + 8;

  std::array<uint64_t, 3> words;
  // Where it came from (see Link). Once its level is merged, its own place in the trails.
  uint32_t place;
  float trails;  // how many lead to it

  float distance() const { return static_cast<uint16_t>(words[0]) / kUnitsPerMove; }
  bool is_at_goal() const { return static_cast<uint16_t>(words[0]) == 0; }
  Run run() const { return {static_cast<uint16_t>((words[0] & kRunMask) >> kRunShift)}; }
  Link link() const { return {place, static_cast<uint8_t>(words[0] >> kBranchShift)}; }

  bool is_twin_of(const Node& other) const {
    return ((words[0] ^ other.words[0]) >> kFixedBits | (words[1] ^ other.words[1]) |
            (words[2] ^ other.words[2])) == 0;
  }
  uint64_t hash_of_position() const {
    return quickly_mixed(words[0] >> kFixedBits, words[1], words[2]);
  }
  // If the two end in different runs, any move may follow one or the other.
  void take_in(const Node& twin) {
    trails += twin.trails;
    words[0] &= ((words[0] ^ twin.words[0]) & kRunMask) == 0 ? ~uint64_t{0} : ~kRunMask;
  }

 private:
  static constexpr uint64_t kRunMask = ((uint64_t{1} << Run::kBits) - 1) << kRunShift;
};

// Where one stage's numbers lie in a node.
class NodeLayout {
 public:
  // Takes how many numbers each reading has. Throws std::logic_error if they do not fit.
  explicit NodeLayout(std::span<const uint32_t> sizes);

  // `number_of(reading)` gives each number.
  template <class NumberOf>
  void write(Node& node, NumberOf number_of, Run run, float distance, bool at_goal, Link link,
             float trails) const {
    const float units = std::min(std::max(1.0F, distance * Node::kUnitsPerMove), 65535.0F);
    Whole whole{uint64_t{link.branch} << Node::kBranchShift |
                    uint32_t{run.index} << Node::kRunShift |
                    (at_goal ? 0 : static_cast<uint32_t>(units)),
                0, 0, uint64_t{std::bit_cast<uint32_t>(trails)} << 32 | link.from};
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
};

}  // namespace shortcube
