// For each distance, a Bloom filter holds the run hashes of the positions within it. The 5x5 has
// some 330 million such positions at distance 5, but symmetric ones share their keys.
#include "direct/near_solved.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "cube/symmetry.hpp"
#include "platform/prefetch.hpp"

namespace shortcube {
namespace {

constexpr uint64_t kFiltersVersion = 1;  // raise it when the filters change
constexpr int kBitsPerKey = 5;

// Visits each sequence of runs up to `radius` moves long, but only one of each set of mirror images
// and rotations.
struct Walk {
  int radius;
  const Puzzle& puzzle;
  RunWords runs;
  std::function<void(const Cube&, Axis next_axis, int length)> visit;

  // `ties` are the symmetries, other than the identity, that leave the runs so far unchanged.
  void from(const Cube& cube, int last_axis, int length, const std::vector<Symmetry>& ties) const {
    for (const Axis axis : {kUD, kRL, kFB}) {
      if (axis == last_axis) continue;
      visit(cube, axis, length);
      for (const RunWord& next : runs[axis]) {
        const Moves& run = next.moves;
        const int longer = length + static_cast<int>(run.size());
        if (longer > radius) break;
        const auto change = [&](Symmetry tie) { return rank(run, tie) - rank(run, {}); };
        if (std::ranges::any_of(ties, [&](Symmetry tie) { return change(tie) < 0; })) continue;
        std::vector<Symmetry> still_tied = ties;
        std::erase_if(still_tied, change);
        from(moved(cube, run), axis, longer, still_tied);
      }
    }
  }

  int rank(const Moves& run, Symmetry symmetry) const {
    Twist twist = 0;
    for (const Move move : run) twist = add_twists(twist, symmetry(move).twist());
    return symmetry(run.front()).axis() * kTwistsOfFive + puzzle.effect_of(twist);
  }
};

}  // namespace

NearSolved::NearSolved(TableStore& store, const std::string& name, Puzzle puzzle, size_t words)
    : puzzle_(std::move(puzzle)),
      hash_(store, puzzle_.kinds),
      radius_(puzzle_.has_fixed_centres() ? kRadius : kRadius - 1) {
  lay_out(words);
  const Fingerprint fingerprint = hash_.fingerprint()
                                      .with(kFiltersVersion)
                                      .with(filter_starts_.back())
                                      .with(puzzle_.effect_of(0xFF));
  filters_ = store.get<uint64_t>(name, fingerprint, [this] {
    std::vector<Symmetry> all;
    for (int index = 1; index < kSymmetries; ++index) all.push_back(Symmetry::at(index));
    return filters_around(Cube::solved(), all);
  });
}

// Such a goal has no symmetry, so its filters are as large as the solved cube's for one more move.
NearSolved::NearSolved(const NearSolved& of_solved, const Cube& goal)
    : puzzle_(of_solved.puzzle_), hash_(of_solved.hash_), radius_(of_solved.radius_ - 2) {
  lay_out(of_solved.filter_starts_[radius_ + 2] - of_solved.filter_starts_[radius_ + 1]);
  filters_ = made_on_the_spot_ = filters_around(goal, {});
}

void NearSolved::lay_out(size_t words) {
  for (int distance = 0; distance <= kRadius; ++distance) {
    const size_t size =
        distance > radius_ ? 0 : std::max<size_t>(1, words >> 4 * (radius_ - distance));
    filter_starts_[distance + 1] = filter_starts_[distance] + size;
  }
}

// All of a key's bits are in one word, so that a look-up is one read.
NearSolved::Probe NearSolved::probe_for(uint64_t hash, int distance) const {
  const size_t words = filter_starts_[distance + 1] - filter_starts_[distance];
  Probe probe{filter_starts_[distance] + ((hash >> 32) * words >> 32), 0};
  for (int bit = 0; bit < kBitsPerKey; ++bit) probe.bits |= uint64_t{1} << (hash >> 6 * bit & 63);
  return probe;
}

std::array<int, kAxes> NearSolved::bounds_after_runs(const Cube& cube, int last_axis,
                                                     int radius) const {
  std::array<uint64_t, kAxes> hashes{};
  for (const Axis axis : {kUD, kRL, kFB}) {
    if (axis == last_axis) continue;
    hashes[axis] = hash_(cube, axis);
    prefetch_line(&filters_[probe_for(hashes[axis], radius).word]);
  }
  std::array<int, kAxes> bounds{};
  for (const Axis axis : {kUD, kRL, kFB}) {
    if (axis == last_axis) continue;
    int& bound = bounds[axis] = radius + 1;
    while (bound > 0 && may_hold(probe_for(hashes[axis], bound - 1))) --bound;
  }
  return bounds;
}

std::bitset<kTwistsOfFive> NearSolved::hopeful_runs(const Cube& cube, Axis axis,
                                                    std::span<const RunWord> runs,
                                                    int moves_left) const {
  std::bitset<kTwistsOfFive> hopeful;
  if (!tells_runs_apart() || moves_left > radius_ + 1) return hopeful.set();
  const RunHash::Layers layers = hash_.layers(cube, axis);
  std::array<Probe, kTwistsOfFive> probes;
  for (size_t run = 0; run < runs.size(); ++run) {
    const int distance = moves_left - static_cast<int>(runs[run].moves.size());
    probes[run] = probe_for(layers.hash_after(runs[run].effect), distance);
    prefetch_line(&filters_[probes[run].word]);
  }
  for (size_t run = 0; run < runs.size(); ++run) {
    if (may_hold(probes[run])) hopeful.set(run);
  }
  return hopeful;
}

std::vector<uint64_t> NearSolved::filters_around(const Cube& goal,
                                                 const std::vector<Symmetry>& symmetries) const {
  std::vector<uint64_t> filters(filter_starts_.back());
  const auto add_key = [&](uint64_t hash, int length) {
    for (int distance = length; distance <= radius_; ++distance) {
      const Probe probe = probe_for(hash, distance);
      filters[probe.word] |= probe.bits;
    }
  };
  const auto add = [&](const Cube& cube, Axis axis, int length) {
    const RunHash::Layers layers = hash_.layers(cube, axis);
    add_key(layers.hash_hiding_runs(), length);
    if (tells_runs_apart()) add_key(layers.hash_after(0), length);
  };
  // A mirror takes Rw to Lw. So the walk tells the two apart, even if the puzzle does not.
  const bool is_held = puzzle_.has_fixed_centres();
  const Puzzle& walked = is_held ? puzzle_ : five_by_five();
  const Walk walk{radius_, walked, run_words(walked, is_held ? kMovesOfFive : puzzle_.moves), add};
  std::vector<Cube> covered;
  for (const Moves& rotation : puzzle_.rotations()) {
    const Cube held = moved(goal, rotation);
    if (std::ranges::find(covered, held) != covered.end()) continue;
    std::vector<Symmetry> ties;
    for (const Symmetry symmetry : symmetries) {
      covered.push_back(symmetry(held));
      if (covered.back() == held) ties.push_back(symmetry);
    }
    walk.from(held, kNoAxis, 0, ties);
  }
  return filters;
}

}  // namespace shortcube
