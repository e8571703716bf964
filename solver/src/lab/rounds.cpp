#include "lab/rounds.hpp"

#include <algorithm>
#include <optional>
#include <sstream>

#include "cube/scrambles.hpp"
#include "lab/descent.hpp"
#include "search/chain.hpp"

namespace shortcube::lab {
namespace {

// Than the last round. The first is wider than the second because a plain sum reduces few cubes.
constexpr std::array<size_t, 6> kNarrowerBy{4, 8, 8, 4, 2, 1};
constexpr size_t kRoundsRemembered = 3;
constexpr size_t kNarrowest = 1000;

using DuelsByStage = std::vector<std::vector<Duel>>;

// Returns how the cubes fared, in words.
std::string play_round(const Chain& chain, size_t cubes, const Limits& limits, Random& random,
                       DuelsByStage& duels) {
  size_t reduced = 0;
  double lengths = 0;
  for (size_t cube = 0; cube < cubes; ++cube) {
    std::optional<Journal> journal(std::in_place);
    size_t stage = 0;
    const auto end_stage = [&](const StageReport& report) {
      journal->draw_duels(chain.stages()[stage], random, duels[stage]);
      journal.emplace();
      if (++stage < duels.size()) return;
      ++reduced;
      lengths += report.effective_length;
    };
    const auto keep = std::bind_front(&Journal::add, &*journal);
    chain.run(moved(Cube7(), random_scramble(random, chain.puzzle().size)),
              {.limits = limits, .stages = duels.size(), .on_stage = end_stage, .on_level = keep},
              {});
  }
  std::ostringstream words;
  words << "width " << limits.width << ": reduced " << reduced << " of " << cubes << " cubes";
  if (reduced > 0) words << ", effective length " << lengths / static_cast<double>(reduced);
  return words.str();
}

// The borrowed ones come last.
std::span<const Stage> own_stages(const Method& method) {
  return {method.stages.begin(), std::ranges::find(method.stages, true, &Stage::is_borrowed)};
}

void write_braced(std::ostream& text, std::span<const float> numbers) {
  text << '{';
  for (const float& number : numbers) text << (&number == numbers.data() ? "" : ", ") << number;
  text << '}';
}

}  // namespace

Method fitted(Method method, TableStore& store, const FitPlan& plan,
              const std::function<void(const std::string&)>& report) {
  const size_t first = plan.stage == 0 ? 0 : plan.stage - 1;
  const size_t end = std::max(first, std::min(plan.last_stage, own_stages(method).size()));
  for (Stage& stage : std::span(method.stages).first(end).subspan(first)) {
    if (stage.weights.fingerprint != stage.fingerprint().bits)
      stage.weights = stage.plain_weights();
  }
  const Method at_first = method;
  Random random(plan.seed);
  std::vector<DuelsByStage> rounds;
  for (const size_t narrower_by : kNarrowerBy) {
    const Chain chain(method.up_to(end), store);
    const Limits limits{kNever, std::max(plan.width / narrower_by, kNarrowest),
                        method.bytes_in_all};
    if (rounds.size() == kRoundsRemembered) rounds.erase(rounds.begin());
    report(play_round(chain, plan.cubes, limits, random, rounds.emplace_back(end)));
    for (size_t index = first; index < end; ++index) {
      std::vector<Duel> duels;
      for (const DuelsByStage& round : rounds) {
        duels.insert(duels.end(), round[index].begin(), round[index].end());
      }
      Stage& stage = method.stages[index];
      if (rounds.back()[index].empty()) {  // its last fit led nowhere, or no cube came so far
        stage.weights = at_first.stages[index].weights;
        continue;
      }
      stage.weights.estimate = fitted_estimate(duels, stage.lookup_count(), stage.tuning.setback);
    }
  }
  return method;
}

std::string weights_header(const Method& method) {
  const char* folder = std::array{"four", "five", "six", "seven"}.at(method.puzzle.size - 4);
  std::ostringstream text;
  text << "// Made by `shortcube bench --fit --size " << method.puzzle.size << "`. Do not edit.\n"
       << "#pragma once\n\n#include \"search/estimate.hpp\"\n\nnamespace shortcube::" << folder
       << " {\n\n"
       << "// clang-format off\n"
       << "// Each unit is its output, its constant, and a weight for each look-up.\n"
       << "constexpr std::array<Weights, " << own_stages(method).size() << "> kWeights{{\n";
  text.precision(4);
  for (const Stage& stage : own_stages(method)) {
    text << "  {\"" << stage.space.name << "\", 0x" << std::hex << stage.weights.fingerprint
         << std::dec << ", {{{\n";
    for (const Estimate::Unit& unit : stage.weights.estimate.units) {
      text << "    {" << unit.output << ", " << unit.constant << ", ";
      write_braced(text, std::span(unit.weights).first(stage.lookup_count()));
      text << "},\n";
    }
    text << "  }}}},\n";
  }
  text << "}};\n// clang-format on\n\n}  // namespace shortcube::" << folder << '\n';
  return text.str();
}

}  // namespace shortcube::lab
