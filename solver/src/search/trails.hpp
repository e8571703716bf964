// The ways from the pool's cubes to the beam's nodes. All else of an old level is forgotten.
//
// A node has a link for each twin that was merged into it. So the trails form a web, in which a
// few thousand nodes can stand for millions of cubes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace shortcube {

// The last step to a node.
struct [[gnu::packed]] Link {
  static constexpr uint8_t kStart = 127;  // in place of a branch

  // The parent's place in the level before. For a start, the cube's place in the pool times the
  // number of frames, plus the frame's.
  uint32_t from;
  uint8_t branch : 7;
  bool has_next : 1 = false;  // the next link leads to the same node

  bool is_start() const { return branch == kStart; }
};

class Trails {
 public:
  // Room for the links of the next level, whose nodes have this length.
  std::span<Link> add_level(int length, size_t links) {
    levels_.resize(length + 1);
    return levels_.back() = std::vector<Link>(links);
  }

  std::span<const Link> of_level(int length) const { return levels_[length]; }
  // A node's place is that of its first link.
  std::span<const Link> to_node(int length, uint32_t place) const {
    const Link* first = &levels_[length][place];
    const Link* last = first;
    while (last->has_next) ++last;
    return {first, last + 1};
  }

 private:
  std::vector<std::vector<Link>> levels_;  // by length
};

}  // namespace shortcube
