#include "search/stage_tables.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "cube/random.hpp"
#include "search/runs.hpp"

namespace shortcube {
namespace {

constexpr uint64_t kRecipeVersion = 1;
constexpr size_t kExamples = 1'500'000;
constexpr uint32_t kShortlistKeys = 1 << 24;

// A position that wanders in a stage's coordinates.
class Wanderer {
 public:
  explicit Wanderer(const StageTables& tables) : tables_(&tables) {
    const Keys keys = Starts{tables.stage.readings, {}, {}}.keys_of(Cube::solved());
    for (size_t index = 0; index < tables.numberings.size(); ++index) {
      numbers_[index] = tables.numberings[index].number_of(keys[index]);
    }
  }

  void move(int lane) {
    for (size_t index = 0; index < tables_->numberings.size(); ++index) {
      numbers_[index] = tables_->numberings[index].child(numbers_[index], lane);
    }
  }

  std::array<uint8_t, kMostLookups> remoteness() const {
    std::array<uint8_t, kMostLookups> values{};
    size_t index = 0;
    for (const BoundLookup& lookup : tables_->lookups) values[index++] = lookup.at(numbers_);
    return values;
  }

 private:
  const StageTables* tables_;
  Keys numbers_{};
};

std::vector<DistanceModel::Example> walks_from_goal(const StageTables& tables) {
  const Space& space = tables.stage.space;
  const RunRules rules(space, kAllMoves);
  const Moves moves = moves_in(space.moves);
  const Moves within_goal = moves_in(space.moves & space.moves_after);
  Random random(2);
  Wanderer goal(tables);
  std::vector<DistanceModel::Example> examples;
  while (examples.size() < kExamples) {
    goal.move(space.lane_of(within_goal[random.below(within_goal.size())]));
    examples.push_back({});
    Wanderer walker = goal;
    Run run;
    for (uint8_t distance = 0; distance < tables.tuning.walk_length;) {
      const auto lane = static_cast<int>(random.below(moves.size()));
      if ((rules.lanes_after(run) >> lane & 1) == 0) continue;
      walker.move(lane);
      run = run.then(moves[lane]);
      const auto remoteness = walker.remoteness();
      distance = std::ranges::max(remoteness) == 0 ? 0 : distance + 1;
      if (distance > 0) examples.push_back({remoteness, distance});
    }
  }
  for (size_t index = 1; index < examples.size(); ++index) {
    std::swap(examples[index], examples[random.below(index + 1)]);
  }
  return examples;
}

std::vector<uint8_t> least_remote_keys(const Numbering& numbering, const RemotenessTable& table,
                                       float share) {
  std::vector<std::pair<uint8_t, uint32_t>> ranked;
  for (uint32_t key = 0; key < kShortlistKeys; ++key) {
    if (__builtin_parity(key) != 0) continue;
    const uint32_t number = numbering.number_of(key);
    if (number == Numbering::kNone) continue;
    ranked.emplace_back(table.entry(table.index(number, number)), key);
  }
  const auto last = ranked.begin() + static_cast<int>(share * static_cast<float>(ranked.size()));
  std::ranges::nth_element(ranked, last);
  std::vector<uint8_t> bits(kShortlistKeys / 16);
  for (const auto& [remoteness, key] : ranked) {
    if (remoteness <= last->first) bits[key / 16] |= 1 << key / 2 % 8;
  }
  return bits;
}

}  // namespace

StageTables::StageTables(Stage description, const StageTuning& tuned, TableStore& store)
    : stage(std::move(description)), tuning(tuned) {
  const Space& space = stage.space;
  for (const Reading& reading : stage.readings) {
    numberings.emplace_back(space, *reading.coordinate, store);
  }

  Fingerprint all{kRecipeVersion};
  for (const auto* list : {&stage.sieve, &stage.lookups}) {
    for (const auto [row, column] : *list) {
      const bool alone = column == Lookup::kAlone;
      const RemotenessTable table(space, numberings[row], alone ? nullptr : &numberings[column],
                                  tuning.damping, store);
      lookups.push_back({table, row, alone ? row : column});
      all = all.with(table.fingerprint().bits).with(row).with(column);
    }
  }

  const auto fit = [&] {
    return std::vector{fitted_model(walks_from_goal(*this), lookups.size())};
  };
  model = store.get<DistanceModel>(space.name + ".model",
                                   all.with(std::bit_cast<uint32_t>(tuning.walk_length)), fit)[0];

  if (stage.shortlisted < 0) return;
  const Numbering& numbering = numberings[stage.shortlisted];
  const RemotenessTable alone(space, numbering, nullptr, tuning.damping, store);
  shortlist = store.get<uint8_t>(
      space.name + ".shortlist",
      alone.fingerprint().with(std::bit_cast<uint32_t>(tuning.shortlist_share)),
      [&] { return least_remote_keys(numbering, alone, tuning.shortlist_share); });
}

}  // namespace shortcube
