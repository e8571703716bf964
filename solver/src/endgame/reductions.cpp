#include "endgame/reductions.hpp"

#include <algorithm>
#include <unordered_set>

#include "endgame/edges.hpp"
#include "endgame/slicing.hpp"
#include "reduction/stage_list.hpp"

namespace shortcube {
namespace {

constexpr uint64_t kStepsPerNode = 40;
constexpr uint64_t kStepsPerCore = 4;
constexpr uint64_t kStepsPerLook = 3;
constexpr uint64_t kStepsPerBeginning = 10;
constexpr uint64_t kStepsPerSlicedCore = 60;
constexpr uint64_t kStepsForSlicing = 60'000'000;  // filing its ends takes half of that
constexpr uint64_t kStepsPerKept = 4000;
constexpr size_t kBytesPerKept = 250;
constexpr size_t kSeenPerKept = 8;
constexpr uint64_t kStepsBetweenClocks = 100'000;
constexpr uint64_t kStepsForLongSetUps = 100'000'000;  // listing them takes a fifth of that

// A score is in fifths of a move. A few pairs come by chance, and each one more is worth two. The
// last are worth far more, for a 3x3 that has them all is solved.
int score_of(int moves, int pairs) {
  return 5 * moves - 2 * std::max(0, pairs - 4) - (pairs == kSlots ? 50 : 0);
}

// A core that keeps most pairs is rare, and far more likely to help, so it gets longer set-ups.
int spare_moves_for(int pairs_kept) {
  return pairs_kept >= 19 ? 3 : pairs_kept >= 16 ? 1 : pairs_kept >= 12 ? 0 : -1;
}

}  // namespace

bool has_only_edges_to_reduce(const Puzzle& puzzle, const Cube& cube) {
  if (count_unpaired_edges(puzzle, cube) > kMostUnpairedEdges) return false;
  const Cube read = puzzle.as_read(cube);
  const auto is_done = [&](Kind kind) {
    return !is_centre(kind) || read[kind] == Cube::solved()[kind];
  };
  return std::ranges::all_of(puzzle.kinds, is_done) && !has_edges_of_a_3x3(puzzle, read);
}

Reductions::Reductions(const Puzzle& puzzle, const Cube& cube,
                       std::span<const SubgroupTables> subgroups, MoveSet metric,
                       const Effort& effort)
    : puzzle_(puzzle),
      cube_(cube),
      metric_(metric),
      effort_(effort),
      most_kept_(1 +
                 std::min<size_t>(effort.steps / kStepsPerKept, effort.bytes / 2 / kBytesPerKept)),
      seen_(kSeenPerKept * most_kept_) {
  if (effort.steps >= kStepsForSlicing && effort.bytes / 2 >= Slicing::kBytes) list_by_slicing();
  list_in_subgroups(subgroups);
  keep_the_best();
}

bool Reductions::go_on() {
  steps_ += kStepsPerNode;
  if (steps_ >= next_look_at_clock_) {
    next_look_at_clock_ = steps_ + kStepsBetweenClocks;
    if (effort_.deadline.has_passed()) effort_.steps = 0;
  }
  return steps_ <= effort_.steps;
}

std::vector<Entrance> Reductions::entrances_for(std::span<const Symmetry> frames,
                                                const EntranceKey& key_of) const {
  if (effort_.steps < kStepsForLongSetUps) {
    std::vector<Entrance> near = entrances(puzzle_, cube_, frames, SetUp::kLongest - 1, key_of);
    if (!near.empty()) return near;
  }
  return entrances(puzzle_, cube_, frames, SetUp::kLongest, key_of);
}

void Reductions::list_by_slicing() {
  // Slices that are turned back mend no parity.
  if (is_odd(cube_[kWings]) || count_unpaired_edges(puzzle_, cube_) < 2) return;
  const Slicing slicing(puzzle_);
  const auto key_of = [&](const Cube& cube) { return slicing.key_of(cube); };
  for (const Entrance& entrance :
       entrances(puzzle_, cube_, axis_choices(), SetUp::kLongest - 1, key_of)) {
    if (!go_on() || steps_ > effort_.steps / 2) break;
    const auto on_core = [&](std::span<const Move> core, const Pieces& effect) {
      steps_ += kStepsPerSlicedCore;
      if (has_edges_of_a_3x3(puzzle_, moved(entrance.cube, core))) {
        try_set_ups(entrance, core, effect, CoreSearch::kLongest);
      }
    };
    steps_ += kStepsPerBeginning * slicing.list_cores(entrance.cube, on_core);
  }
}

void Reductions::list_in_subgroups(std::span<const SubgroupTables> subgroups) {
  std::vector<std::pair<CoreSearch, std::vector<Entrance>>> searches;
  for (const SubgroupTables& tables : subgroups) {
    const auto key_of = [&](const Cube& cube) -> std::optional<uint64_t> {
      const std::optional<SubgroupTables::Position> position = tables.position_of(cube);
      return position ? std::optional(position->pairing) : std::nullopt;
    };
    searches.emplace_back(CoreSearch(puzzle_, tables, metric_, [this] { return go_on(); }),
                          entrances_for(tables.subgroup.frames, key_of));
  }
  // Each round is a move longer. It begins with the short cores again, which get longer set-ups.
  for (int length = 1; length <= CoreSearch::kLongest && go_on(); ++length) {
    for (int total = 1; total <= length; ++total) {
      for (auto& [search, its_entrances] : searches) {
        for (const Entrance& entrance : its_entrances) {
          search.run(entrance.cube, total - entrance.shortest(),
                     [&](std::span<const Move> core, const Pieces& effect) {
                       try_set_ups(entrance, core, effect, length);
                     });
        }
      }
    }
  }
}

void Reductions::try_set_ups(const Entrance& entrance, std::span<const Move> core,
                             const Pieces& effect, int length) {
  const Pieces ready = pairs_.of_effect(effect);
  int moves = static_cast<int>(core.size());
  const int longest = std::max<int>(
      entrance.shortest(), length - moves + spare_moves_for(PairCounter::count(solved_, ready)));
  if (metric_ != kAllMoves) {  // it makes each move that it lacks with two
    for (const Move move : core) moves += contains(metric_, move) ? 0 : 1;
  }
  steps_ += kStepsPerCore;
  for (const SetUp& set_up : entrance.set_ups) {
    if (set_up.length > longest) break;
    ++steps_;
    const int score = score_of(set_up.length + moves, PairCounter::count(set_up.pieces, ready));
    if (score < score_to_beat_ && is_best_so_far(set_up.pieces.then(ready), score)) {
      keep(set_up, core, score);
    }
  }
}

bool Reductions::is_best_so_far(const Pieces& reached, int score) {
  steps_ += kStepsPerLook;
  const uint64_t hash = reached.hash();
  Seen& seen = seen_[hash % seen_.size()];
  const Seen now{static_cast<uint16_t>(hash >> 48), static_cast<int16_t>(score)};
  if (seen.check == now.check && seen.score <= now.score) return false;
  seen = now;
  return true;
}

void Reductions::keep(const SetUp& set_up, std::span<const Move> core, int score) {
  Kept& kept = kept_.emplace_back();
  std::ranges::copy(core, std::copy_n(set_up.moves.begin(), set_up.length, kept.moves.begin()));
  kept.length = set_up.length + core.size();
  kept.frame = set_up.frame;
  kept.score = static_cast<int16_t>(score);
  if (kept_.size() < 2 * most_kept_) return;
  keep_the_best();
  score_to_beat_ = kept_.back().score;
}

void Reductions::keep_the_best() {
  std::ranges::stable_sort(kept_, {}, &Kept::score);
  kept_.resize(std::min(most_kept_, kept_.size()));
}

Pool Reductions::pool_of_best(size_t count) const {
  Pool pool(puzzle_, cube_, count + 1);
  std::vector<std::vector<Moves>> by_length(Partial::kRoom);
  for (const Kept& kept : std::span(kept_).first(count)) {
    Moves moves(kept.moves.begin(), kept.moves.begin() + kept.length);
    for (Move& move : moves) move = kept.frame.inverse()(move);
    if (metric_ != kAllMoves) moves = five_by_five().shortened(moves, metric_);
    by_length[moves.size()].push_back(moves);
  }
  std::unordered_set<uint64_t> cubes;
  for (const std::vector<Moves>& of_one_length : by_length) {
    for (const Moves& moves : of_one_length) {
      if (!cubes.insert(puzzle_.hash(moved(cube_, moves))).second) continue;
      Partial partial;
      partial.add_stage(moves, {});
      pool.add(partial);
    }
  }
  return pool;
}

}  // namespace shortcube
