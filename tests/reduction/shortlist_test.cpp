#include "reduction/shortlist.hpp"

#include <algorithm>
#include <utility>

#include "cube/scrambles.hpp"
#include "temporary_folder.hpp"

namespace shortcube {
namespace {

Slots random_order(Random& random) {
  Slots slots = Slots::identity();
  for (int slot = 1; slot < kSlots; ++slot) std::swap(slots[slot], slots[random.below(slot + 1)]);
  return slots;
}

// One slot of each pair: the first where `firsts` has a bit.
uint32_t choice_from(const Slots& pairs, uint32_t firsts) {
  uint32_t key = 0;
  for (int pair = 0; pair < kEdges; ++pair) key |= 1U << pairs[2 * pair + (~firsts >> pair & 1)];
  return key;
}

// Or its complement: a listed key lacks the last slot.
uint32_t listed(uint32_t key) {
  return key >> (kSlots - 1) == 0 ? key : key ^ ((1U << kSlots) - 1);
}

std::vector<uint32_t> fits_of(const std::vector<uint32_t>& keys, const Slots& pairs, double share) {
  const harness::TemporaryFolder folder;
  TableStore store(folder.path, TableStore::Mode::kBuild);
  std::vector<uint32_t> found;
  Shortlist(
      "list", {}, [&] { return keys; }, store)
      .for_each_fit(pairs, share, [&](uint32_t key) { found.push_back(key); });
  return found;
}

}  // namespace

TEST(a_shortlist_finds_just_the_keys_that_split_every_pair_evenly) {
  Random random(1);
  for (const size_t size : {1, 1000, 1024, 5000}) {
    const Slots pairs = random_order(random);
    std::vector<uint32_t> even_choices;
    for (uint32_t firsts = 0; firsts < 1U << kEdges; ++firsts) {
      if (__builtin_parity(firsts) == 0) even_choices.push_back(listed(choice_from(pairs, firsts)));
    }
    std::vector<uint32_t> keys;
    while (keys.size() + 1 < size) {
      const Slots source = random.below(2) == 0 ? pairs : random_order(random);
      keys.push_back(listed(choice_from(source, random.below(1U << kEdges))));
    }
    keys.push_back(even_choices.back());

    const std::vector<uint32_t> found = fits_of(keys, pairs, 1);
    std::erase_if(keys, [&](uint32_t key) { return std::ranges::count(even_choices, key) == 0; });
    CHECK(found == keys);
  }
}

TEST(a_share_of_the_shortlist_is_its_first_blocks) {
  Random random(2);
  const Slots pairs = random_order(random);
  std::vector<uint32_t> keys(2048, listed(choice_from(pairs, 0)));
  keys.resize(4096, listed(choice_from(pairs, 3)));
  const std::vector<uint32_t> found = fits_of(keys, pairs, 0.48);
  keys.resize(2048);
  CHECK(found == keys);
}

}  // namespace shortcube
