// The cubes that one stage hands to the next, each with the moves spent on it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <numeric>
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

  // The stage held the cube in `choice` of the last one's frame. Its moves are yet to be set.
  void begin_stage(size_t moves, Symmetry choice) {
    frame = frame.then(choice);
    length += moves;
    bytes_[kRoom - ++stages].index = length;
  }
  void set_move(size_t place, Move move) { bytes_[place] = move; }
  void add_stage(std::span<const Move> moves, Symmetry choice) {
    std::ranges::copy(moves, &bytes_[length]);
    begin_stage(moves.size(), choice);
  }

  // As a pool stores it: the frame, the moves, and the stages' ends. For so few bytes g++ makes
  // memcpy a slow instruction, and leaves memmove to the library.
  static size_t packed_size(size_t length, size_t stages) { return 1 + length + stages; }
  void pack(uint8_t* to) const {
    *to = frame.index;
    std::memmove(to + 1, bytes_.data(), length);
    std::memmove(to + 1 + length, bytes_.data() + kRoom - stages, stages);
  }
  // Into one that has the right length and stages.
  void unpack(const uint8_t* from) {
    frame = Symmetry::at(*from);
    std::memmove(static_cast<void*>(bytes_.data()), from + 1, length);
    std::memmove(static_cast<void*>(bytes_.data() + kRoom - stages), from + 1 + length, stages);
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

// In order of length. Memory limits the search, and most cubes differ from the one before in only
// their last few moves. So an entry is the number of moves that it shares, and the others. One
// that shares none is stored whole, as is the first of each block.
class Pool {
 public:
  Pool(const Puzzle& puzzle, const Cube7& scrambled, size_t capacity);
  // The pool before the first stage: the cube itself.
  static Pool of(const Puzzle& puzzle, const Cube7& scrambled);
  // A pool whose cubes share few moves is full before it has its capacity.
  static size_t bytes_for(size_t capacity);
  size_t bytes() const { return used_; }
  size_t bytes_reserved() const { return bytes_for(capacity_); }

  // They come in order of length. One that shares its first moves with the last must also have its
  // length, its frame and its stages' ends. Nothing is added to a full pool.
  void add(const Partial& partial, int shared_moves = 0);
  // Cubes that were found, but had too little promise, still count towards the measures below.
  void count_left_out(int length, size_t cubes) { found_[length] += cubes; }
  size_t found(int length) const { return found_[length]; }
  size_t found() const { return std::accumulate(found_.begin(), found_.end(), size_t{0}); }
  size_t capacity() const { return capacity_; }
  bool is_full() const { return size_ >= capacity_ || used_ + sizeof(Partial) > room_; }

  // Reads one cube after another.
  class Reader {
   public:
    Reader(const Pool& pool, size_t place);

    const Partial& partial() const { return partial_; }
    int shared_moves() const { return shared_moves_; }  // with the one before
    // The next cube must have the same length.
    void advance();

   private:
    const uint8_t* next_;
    Partial partial_;
    int shared_moves_ = 0;
  };

  const Puzzle& puzzle() const { return *puzzle_; }
  const Cube7& scrambled() const { return scrambled_; }
  // Of a large cube, the outer 5x5 as it is read.
  Cube cube_after(const Partial& partial) const {
    if (!puzzle_->is_large()) return moved(scrambled_.outer(), partial.moves());
    return puzzle_->as_read(moved(scrambled_, partial.moves())).outer();
  }

  size_t size() const { return size_; }
  Partial operator[](size_t place) const { return Reader(*this, place).partial(); }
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
  static constexpr size_t kBlock = 32;

  // The cubes of one length.
  struct Group {
    uint8_t length;
    size_t first;
    std::vector<size_t> blocks{};  // the first byte of each
  };

  const Puzzle* puzzle_;
  Cube7 scrambled_;
  size_t capacity_;
  size_t size_ = 0;
  uint8_t stages_ = 0;
  std::vector<Group> groups_;
  std::array<size_t, Partial::kRoom + 1> found_{};  // by length
  size_t room_;
  size_t used_ = 0;
  std::unique_ptr<uint8_t[]> entries_;  // NOLINT(modernize-avoid-c-arrays): untouched until used
};

}  // namespace shortcube
