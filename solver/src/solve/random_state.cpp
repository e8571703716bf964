// The cube is put together piece by piece, within the three laws of text/validity.hpp.
#include <algorithm>
#include <numeric>

#include "platform/random.hpp"
#include "shortcube/shortcube.hpp"
#include "solve/task.hpp"
#include "text/pieces.hpp"

namespace shortcube {
namespace {

// Fisher and Yates's shuffle: std::shuffle differs from one standard library to the next.
Slots random_order(Random& random, int pieces) {
  Slots order = Slots::identity();
  for (int last = pieces - 1; last > 0; --last)
    std::swap(order[last], order[random.below(last + 1)]);
  return order;
}

// They add up to whole turns.
std::vector<int> random_twists(Random& random, int pieces, int ways) {
  std::vector<int> twists(pieces - 1);
  for (int& twist : twists) twist = static_cast<int>(random.below(ways));
  twists.push_back((ways - std::reduce(twists.begin(), twists.end()) % ways) % ways);
  return twists;
}

}  // namespace

std::string random_state(int size, uint64_t seed, size_t number) {
  Random random(mixed(seed) + number);
  const Stickers solved = solved_stickers(checked_size(size));
  Stickers state = solved;
  bool corners_are_odd = false;
  for (const Kind kind : puzzle_of(solved).kinds) {
    const int ways = kSlotsPerPiece[kind];
    const int pieces = kSlots / ways;
    Slots order = random_order(random, pieces);
    if (kind == kCorners) corners_are_odd = is_odd(order);
    if (kind == kHalves && is_odd(order) != corners_are_odd) std::swap(order[0], order[1]);
    const std::vector<int> twists = random_twists(random, pieces, ways);
    for (int place = 0; place < pieces; ++place) {
      const std::string colours = colours_in(solved, kind, order[place] * ways);
      size_t next = twists[place];
      for (const int sticker : stickers_in(kind, place * ways, size)) {
        state[sticker] = colours[next++ % colours.size()];
      }
    }
  }
  return state;
}

}  // namespace shortcube
