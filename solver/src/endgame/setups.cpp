#include "endgame/setups.hpp"

#include <map>

namespace shortcube {

std::vector<Entrance> entrances(const Puzzle& puzzle, const Cube& cube,
                                std::span<const Symmetry> frames, int longest_set_up,
                                const EntranceKey& key_of) {
  const PairCounter pairs;
  std::vector<Entrance> found;
  std::map<uint64_t, size_t> places;
  for (int length = 0; length <= longest_set_up; ++length) {
    for (const Symmetry frame : frames) {
      const Cube held = puzzle.as_read(frame(cube));
      for_each_outer_word(length, [&](const Moves& word) {
        const Cube after = moved(held, word);
        const std::optional<uint64_t> key = key_of(after);
        if (!key) return;
        const auto [place, is_new] = places.try_emplace(*key, found.size());
        if (is_new) found.push_back({after});
        SetUp set_up{pairs.of_cube(Pieces::of(after)), {}, static_cast<uint8_t>(length), frame};
        std::ranges::copy(word, set_up.moves.begin());
        found[place->second].set_ups.push_back(set_up);
      });
    }
  }
  return found;
}

}  // namespace shortcube
