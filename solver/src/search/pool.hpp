// The cubes that one stage hands to the next, each with the moves spent on it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "cube/puzzle.hpp"
#include "cube/symmetry.hpp"

namespace shortcube {

// The start of a solution. The moves apply to the cube as it was given.
class Partial {
 public:
  static constexpr int kRoom = 245;  // for a byte for each move and each stage

  std::span<const Move> moves() const { return std::span(bytes_).first(length); }
  std::span<const Move> moves_of_stage(int stage) const {
    return moves().first(end_of(stage)).subspan(stage == 0 ? 0 : end_of(stage - 1));
  }
  int longest_after_next_stage() const { return kRoom - stages - 1; }

  // The stage held the cube in `choice` of the last one's frame, and saw these moves.
  void add_stage(std::span<const Move> seen, Symmetry choice) {
    frame = frame.then(choice);
    const Symmetry back = frame.inverse();
    for (const Move move : seen) bytes_[length++] = back(move);
    bytes_[kRoom - ++stages].index = length;
  }

  // As a pool stores it: the frame, the moves, and the stages' ends. For so few bytes g++ makes
  // memcpy a slow instruction, and leaves memmove to the library.
  static size_t packed_size(size_t length, size_t stages) { return 1 + length + stages; }
  void pack(uint8_t* to) const {
    *to = frame.index;
    std::memmove(to + 1, bytes_.data(), length);
    std::memmove(to + 1 + length, bytes_.data() + kRoom - stages, stages);
  }
  static Partial unpacked(const uint8_t* from, uint8_t length, uint8_t stages) {
    Partial partial;
    partial.length = length;
    partial.stages = stages;
    partial.frame = Symmetry::at(*from);
    std::memmove(static_cast<void*>(partial.bytes_.data()), from + 1, length);
    std::memmove(static_cast<void*>(partial.bytes_.data() + kRoom - stages), from + 1 + length,
                 stages);
    return partial;
  }

  uint8_t length = 0;
  uint8_t stages = 0;
  Symmetry frame{};  // how the last stage held the cube

 private:
  int end_of(int stage) const { return bytes_[kRoom - 1 - stage].index; }

  std::array<Move, kRoom> bytes_{};  // the moves from the front, and the stages' ends from the back
};

// Some cubes that lie together in a pool.
struct Stretch {
  size_t first = 0;
  size_t size = 0;

  size_t end() const { return first + size; }
  // Cut short at the end.
  Stretch part(size_t offset, size_t most = SIZE_MAX) const {
    return {first + offset, std::min(most, size - offset)};
  }
};

// In order of length. Memory limits the search, so each cube takes only the bytes that it needs.
class Pool {
 public:
  Pool(const Puzzle& puzzle, const Cube7& scrambled, size_t capacity);
  // The pool before the first stage: the cube itself.
  static Pool of(const Puzzle& puzzle, const Cube7& scrambled);
  static size_t bytes_until_closed(size_t capacity) { return capacity * 2 * sizeof(uint32_t); }
  size_t bytes() const { return packed_.size() + seen_.size() * sizeof(uint32_t); }
  size_t bytes_reserved() const { return bytes() + packed_.capacity() - packed_.size(); }

  struct Arrival {
    Partial partial;
    uint64_t hash;  // of the cube that it leads to
  };
  // This is most of the work of adding, and any pool of the same cube can do it, on any thread.
  Arrival arrival(const Partial& partial) const {
    return {partial, puzzle_->with_own_pieces(scrambled_, [&](const auto& scrambled) {
              return puzzle_->hash(moved(scrambled, partial.moves()));
            })};
  }
  // They come in order of length. One that leads to a cube already here is dropped.
  void add(std::span<const Arrival> arrivals);
  // Frees what only adding needs.
  void close() {
    capacity_ = size_;
    seen_ = std::vector<uint32_t>();
  }
  bool is_full() const { return size_ >= capacity_; }

  const Puzzle& puzzle() const { return *puzzle_; }
  const Cube7& scrambled() const { return scrambled_; }
  // Of a large cube, the outer 5x5 as it is read.
  Cube cube_after(const Partial& partial) const {
    if (!puzzle_->is_large()) return moved(scrambled_.outer(), partial.moves());
    return puzzle_->as_read(moved(scrambled_, partial.moves())).outer();
  }

  size_t size() const { return size_; }
  Partial operator[](size_t place) const;
  Stretch of_length(int length) const;
  // Both need a cube.
  int shortest() const { return groups_.front().length; }
  int longest() const { return groups_.back().length; }

  // The length of one cube that would be worth as much as the whole pool, if a move saved is
  // worth 13 cubes, as it is to the finisher: -log13 of the sum of 13^-length.
  double effective_length() const;
  // Of one cube of this length to the next stage, against the mean of the pool's cubes.
  double worth_of(int length) const;

 private:
  // The cubes of one length.
  struct Group {
    uint8_t length;
    size_t first;
    size_t first_byte;
  };

  void append(const Partial& partial);
  size_t first_place(uint64_t hash) const { return (hash >> 32) * seen_.size() >> 32; }
  void add_if_new(const Partial& partial, uint64_t hash);

  const Puzzle* puzzle_;
  Cube7 scrambled_;
  size_t capacity_;
  size_t size_ = 0;
  uint8_t stages_ = 0;
  std::vector<Group> groups_;
  std::vector<uint8_t> packed_;
  std::vector<uint32_t> seen_;  // an open-addressed set of the cubes' hashes
};

}  // namespace shortcube
