#include "fit/rounds.hpp"

#include <algorithm>
#include <sstream>

#include "fit/descent.hpp"
#include "solve/chain.hpp"

namespace shortcube {
namespace {

// Than the last round. The first is wider than the second because a plain sum reduces few cubes.
constexpr std::array<size_t, 6> kNarrowerBy{4, 8, 8, 4, 2, 1};
constexpr size_t kRoundsRemembered = 3;
constexpr size_t kNarrowest = 1000;
constexpr float kFirstWeight = 0.02F;

using DuelsByStage = std::array<std::vector<Duel>, kStages>;

// Leaves out the look-ups that a joint table covers, which would lead the beam in circles.
DistanceModel plain_sum(const StageTables& tables) {
  DistanceModel model{};
  for (size_t input = 0; input < tables.lookups.size(); ++input) {
    const BoundLookup& own = tables.lookups[input];
    const auto covers = [&](const BoundLookup& other) {
      return other.row != other.column && (other.row == own.row || other.column == own.row);
    };
    const bool covered = own.row == own.column && std::ranges::any_of(tables.lookups, covers);
    model.units[0][input] = covered ? 0 : kFirstWeight;
  }
  return model;
}

// Returns how the cubes fared, in words.
std::string play_round(const Chain& chain, size_t cubes, const Limits& limits, Random& random,
                       DuelsByStage& duels) {
  size_t reduced = 0;
  double lengths = 0;
  for (size_t cube = 0; cube < cubes; ++cube) {
    Journal journal;
    int stage = 0;
    const auto end_stage = [&](const StageReport& report) {
      journal.draw_duels(chain.stage(stage), random, duels[stage]);
      journal = {};
      if (++stage < kStages) return;
      ++reduced;
      lengths += report.effective_length;
    };
    const auto keep = [&](int length, const Node& node) { journal.add(length, node); };
    chain.run(moved(Cube::solved(), random_scramble(random)), {limits, kStages, end_stage, keep},
              {});
  }
  std::ostringstream words;
  words << "width " << limits.width << ": reduced " << reduced << " of " << cubes << " cubes";
  if (reduced > 0) words << ", effective length " << lengths / static_cast<double>(reduced);
  return words.str();
}

void write_braced(std::ostream& text, std::span<const float> numbers) {
  text << '{';
  for (const float& number : numbers) text << (&number == numbers.data() ? "" : ", ") << number;
  text << '}';
}

}  // namespace

Models fitted_models(TableStore& store, Tuning tuning, const FitPlan& plan,
                     const std::function<void(const std::string&)>& report) {
  const Chain unfitted(store, tuning);
  for (int stage = 0; stage < kStages; ++stage) {
    tuning.models[stage] = plain_sum(unfitted.stage(stage));
  }
  Random random(plan.seed);
  std::vector<DuelsByStage> rounds;
  for (const size_t narrower_by : kNarrowerBy) {
    const Chain chain(store, tuning);
    const Limits limits{kNever, std::max(plan.width / narrower_by, kNarrowest), memory_beside(0)};
    if (rounds.size() == kRoundsRemembered) rounds.erase(rounds.begin());
    report(play_round(chain, plan.cubes, limits, random, rounds.emplace_back()));
    for (int stage = 0; stage < kStages; ++stage) {
      std::vector<Duel> duels;
      for (const DuelsByStage& round : rounds) {
        duels.insert(duels.end(), round[stage].begin(), round[stage].end());
      }
      if (duels.empty()) continue;
      tuning.models[stage] =
          fitted_model(duels, chain.stage(stage).lookups.size(), tuning.stages[stage]);
    }
  }
  return tuning.models;
}

std::string as_header(const Models& models, const FitPlan& plan) {
  std::ostringstream text;
  text << "// Made by `shortcube bench --fit --cubes " << plan.cubes << " --width " << plan.width
       << " --seed " << plan.seed << "`. Do not edit.\n"
       << "#pragma once\n\n#include \"search/distance_model.hpp\"\n\nnamespace shortcube {\n\n"
       << "// clang-format off\nconstexpr std::array<DistanceModel, " << kStages
       << "> kFittedModels{{\n";
  text.precision(4);
  for (const DistanceModel& model : models) {
    text << "  {{{\n";
    for (const DistanceModel::Weights& weights : model.units) {
      write_braced(text << "    ", weights);
      text << ",\n";
    }
    write_braced(text << "  }}, ", model.outputs);
    text << "},\n";
  }
  text << "}};\n// clang-format on\n\n}  // namespace shortcube\n";
  return text.str();
}

}  // namespace shortcube
