// Turns a coordinate, which is just a function from a cube to a key, into small numbers with a
// move table.
//
// Values that are images of each other form a class, and one of them represents it. A value's
// number is its class, followed by the code of the symmetry that takes the representative to it:
//
//     number = class << group.bits | code
//
// A value that is its own image under some symmetry has several numbers; any of them will do.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "platform/lanes.hpp"
#include "platform/prefetch.hpp"
#include "tables/keyed.hpp"
#include "tables/store.hpp"
#include "tables/symmetry_group.hpp"

namespace shortcube {

struct Coordinate {
  template <class Pieces>
  using Key = uint32_t (*)(const Pieces& cube, Symmetry view);

  const char* name;
  // Cubes with one key must keep one key under every move and symmetry. Some coordinates follow
  // one of two things that a symmetry exchanges, such as the high or the low wings: those read
  // the thing that `view` takes the first to. The others ignore it.
  std::variant<Key<Cube>, Key<Cube7>> key;
  bool is_inner = false;  // a key of a Cube is given the inner 5x5 of a large cube, not the outer

  uint32_t key_of(const Cube7& cube, Symmetry view) const {
    if (const auto* of_whole = std::get_if<Key<Cube7>>(&key)) return (*of_whole)(cube, view);
    return std::get<Key<Cube>>(key)(is_inner ? cube.inner() : cube.outer(), view);
  }
};

// One bit for each branch of a stage.
struct Branches : std::array<uint64_t, 2> {
  static constexpr size_t kInWord = 64;
  static constexpr size_t kMost = 2 * kInWord;

  void add(int branch) { at(branch / kInWord) |= uint64_t{1} << branch % kInWord; }
  bool has(int branch) const {
    return ((branch < int{kInWord} ? front() : back()) >> branch % kInWord & 1) != 0;
  }
  int count() const { return std::popcount(front()) + std::popcount(back()); }
  Branches operator|(Branches more) const { return {{front() | more[0], back() | more[1]}}; }
  Branches operator&(Branches more) const { return {{front() & more[0], back() & more[1]}}; }
};

// What the coordinates of one stage have in common.
struct Space {
  std::string name;
  MoveSet moves;
  MoveSet moves_after;  // the goal is all that these make of the solved cube
  SymmetryGroup group;

  // A move's *branch* is its place among `moves`. Rows are padded with branches that stand still,
  // at least one, which give a position's own look-ups beside its children's.
  int move_count() const { return count_of(moves); }
  int branch_count() const { return padded(move_count() + 1); }
  int branch_of(Move move) const { return count_of(moves & ((MoveSet{1} << move.index) - 1)); }
};

// Changes with what the coordinate is in this space.
Fingerprint fingerprint_of(const Space& space, const Coordinate& coordinate);

class Numbering {
 public:
  static constexpr uint32_t kNone = Keyed::kNone;

  Numbering(const Space& space, const Coordinate& coordinate, TableStore& store);

  const std::string& name() const { return name_; }
  Fingerprint fingerprint() const { return fingerprint_; }
  uint32_t size() const { return size_; }
  uint32_t class_count() const { return size_ >> group_.bits; }
  size_t value_count() const;

  // kNone if the stage's moves cannot solve a cube with this key.
  uint32_t number_of(uint32_t key) const {
    const Keyed entry = by_key_[place_of(by_key_, key)];
    return entry.key == key && entry.number < size_ ? entry.number : kNone;
  }
  void prefetch_number_of(uint32_t key) const {
    prefetch_line(&by_key_[first_place(by_key_, key)]);
  }

  // Every number of the value that this one stands for.
  std::vector<uint32_t> aliases(uint32_t number) const;

  // The numbers after the moves of all branches: a row of the table, or `scratch` filled in.
  // Like all that comes from a file, they may be out of range if it is damaged.
  const uint32_t* children(uint32_t number, uint32_t* scratch) const {
    if (!all_moves_.empty()) return row_of(number);
    compute_children(number, scratch);
    return scratch;
  }

  uint32_t child(uint32_t number, int branch) const {
    if (!all_moves_.empty()) return row_of(number)[branch];
    return with_symmetry(*child_of_class(number, branch), number & group_.mask());
  }
  // Lanes of children. Reading the classes' rows is more work, but they take less of the cache.
  Words children_by_rows(Words numbers, Words branches) const {
    if (all_moves_.empty()) return children_by_classes(numbers, branches);
    return gather(all_moves_.data(), at_most(numbers, size_ - 1) * row_length() + branches);
  }
  Words children_by_classes(Words numbers, Words branches) const {
    const Words codes = numbers & group_.mask();
    const Words seen = gather(branches_seen_by_class_.data(), codes * row_length() + branches);
    const Words rows = (at_most(numbers, size_ - 1) >> group_.bits) * row_length();
    return with_symmetry(gather(class_moves_.data(), rows + seen), codes);
  }
  // The child, but for the number's symmetry.
  const uint32_t* child_of_class(uint32_t number, int branch) const {
    return class_row_of(number) + branch_seen_by_class(number & group_.mask(), branch);
  }

  uint32_t branch_seen_by_class(uint32_t code, int branch) const {
    return branches_seen_by_class_[code * branch_count_ + branch];
  }

  // The children of a number that represents its class, or of any number of a small coordinate.
  const uint32_t* row_of(uint32_t number) const {
    if (all_moves_.empty()) return class_row_of(number);
    return &all_moves_[std::min(number, size_ - 1) * branch_count_];
  }

 private:
  uint32_t row_length() const { return static_cast<uint32_t>(branch_count_); }

  // The children from the class's row alone, which is all that a large coordinate has.
  void compute_children(uint32_t number, uint32_t* children) const {
    const uint32_t code = number & group_.mask();
    const uint32_t* row = class_row_of(number);
    const uint32_t* branches = &branches_seen_by_class_[size_t{code} * branch_count_];
    for (size_t branch = 0; branch < branch_count_; branch += kLanes) {
      store(children + branch, with_symmetry(gather(row, branches + branch), code));
    }
  }

  const uint32_t* class_row_of(uint32_t number) const {
    return &class_moves_[(std::min(number, size_ - 1) >> group_.bits) * branch_count_];
  }

  std::string name_;
  SymmetryGroup group_;
  size_t branch_count_;
  Fingerprint fingerprint_;
  uint32_t size_ = 0;
  std::span<const Keyed> by_key_;
  std::span<const uint32_t> own_images_;   // [class]: a bit for each code that fixes it
  std::span<const uint32_t> class_moves_;  // [class][branch]
  std::span<const uint32_t> all_moves_;    // [number][branch], for small coordinates only
  std::vector<uint32_t>
      branches_seen_by_class_;  // [code][branch]: the move, with the symmetry undone
};

}  // namespace shortcube
