// Cubes of a pool that one search of phase 1 serves together.
//
// A pool comes from a few lucky lines of the beam, and the cubes of one line differ only in their
// last moves. Those are mostly moves of phase 2, which leave the phase-1 position of a cube's
// *inverse* as it is. So the inverses of such a family have the same phase-1 solutions.
#pragma once

#include <cstdint>
#include <vector>

#include "platform/clock.hpp"
#include "search/pool.hpp"
#include "two_phase/order.hpp"

namespace shortcube {

struct Family {
  struct Member {
    Order order;   // of its inverse
    size_t place;  // in the pool
    int length;
  };

  Symmetry frame;
  Cube3 inverse;                // the first member's
  std::vector<Member> members;  // in order of length

  int shortest() const { return members.front().length; }
  // A try for the family has the chance of one for a lone cube that is this much shorter.
  double lead() const;
};

// Those with a lead, in the three frames that give phase 1 another axis. None after the deadline.
std::vector<Family> families_in(const Pool& pool, const Deadline& deadline);

// A Bloom filter of what phase 1 may do to the pieces, if phase 2 is then to finish any member.
class FamilyFilter {
 public:
  static constexpr int kLongest = 5;  // of phase 2: some megabytes

  // Each member may have this many moves in the reduction and phase 2. Returns the keys added.
  size_t fill(const Family& family, int most_moves);

  // Takes an Order's key.
  bool may_finish(uint64_t key) const {
    const auto [word, bits] = mark_of(key);
    return (words_[word] & bits) == bits;
  }

 private:
  struct Mark {
    size_t word;
    uint64_t bits;
  };
  Mark mark_of(uint64_t key) const {
    const uint64_t hash = Order::hash_of(key);
    const auto bit = [=](int shift) { return uint64_t{1} << (hash >> shift) % 64; };
    return {hash >> word_shift_, bit(22) | bit(28) | bit(34)};
  }

  void mark(const Order& order, size_t last_turn, int left);

  int word_shift_ = 0;
  std::vector<uint64_t> words_;
};

}  // namespace shortcube
