#include "lab/bench_options.hpp"

#include <map>
#include <vector>

#include "options/options.hpp"
#include "platform/team.hpp"
#include "solve/sizes.hpp"

namespace shortcube::lab {

const char* const kBenchUsage = R"(usage: shortcube bench [OPTIONS]

  --tables DIR       the tables' folder (solver/tables)
  --size N           from 4 to 7 (5)
  --cubes N          how many cubes (20)
  --seed N           which cubes (1)
  --width N          fixed work, the same on every run (20000)
  --time SECONDS     a time for each cube instead
  --threads N        0 for every core (1)
  --stages N         stop after stage N; the 3x3 is the last
  --metric outer     outer and wide turns only
  --save FILE        keep each cube's lengths
  --against FILE     compare with a saved run, cube by cube
  --tune NAME=VALUE  try a constant of a stage's tuning, such as 4.taper=0.5 or finish_nodes=8
  --remake-tables    make the tables that --tune has changed, in place
  --fit              only fit the stages' estimates, in rounds of that many cubes, and print
                     the weights.hpp of that size
  --fit-stage N      with --fit: fit only this stage, or with --stages those from it to there
  --fit-bonds        only fit the weights of the bonds, and print direct/bond_weights.hpp
  --replay-reads     with --width: also time each stage's reads of its tables alone
  --read-speed       only time random reads from tables of several sizes
)";

namespace {

// Null if there is none.
float* constant_named(Method& method, std::string_view name) {
  if (name == "finish_nodes") return &method.finisher.nodes_per_width;
  const size_t dot = name.find('.');
  const auto stage = number<size_t>(name.substr(0, dot), 1, method.stages.size());
  if (!stage) return nullptr;
  std::optional<Omens>& omens = method.stages[*stage - 1].omens;
  StageTuning& tuning = method.stages[*stage - 1].tuning;
  const std::map<std::string_view, float*> constants{
      {"damping", &tuning.damping},
      {"choice_share", &tuning.choice_share},
      {"shortlist_share", &tuning.choice_share},
      {"setback_penalty", &tuning.setback.penalty},
      {"expected_gain", &tuning.setback.expected_gain},
      {"sieve_recall", &tuning.sieve_recall},
      {"twin_bonus", &tuning.twin_bonus},
      {"choosiness", omens ? &omens->choosiness : nullptr},
      {"least_level", &tuning.least_level},
      {"level_share", &tuning.level_share},
      {"width", &tuning.level_share},
      {"rising_levels", &tuning.rising_levels},
      {"full_levels", &tuning.full_levels},
      {"taper", &tuning.taper},
      {"total_levels", &tuning.total_levels},
      {"pool_share", &tuning.pool_share},
      {"enough", &tuning.enough},
      {"parent_nanoseconds", &tuning.parent_nanoseconds},
      {"cube_nanoseconds", &tuning.cube_nanoseconds},
  };
  const auto found = constants.find(name.substr(dot + 1));
  return found == constants.end() ? nullptr : found->second;
}

// An experiment may try weights with another damping or setback than they were fitted for.
bool tune(Method& method, std::string_view setting) {
  const size_t equals = setting.find('=');
  float* constant = constant_named(method, setting.substr(0, equals));
  const auto value = number(setting.substr(equals + 1), -100.0F, 10'000.0F);
  if (constant == nullptr || !value) return false;
  std::vector<Stage*> fitted;
  for (Stage& stage : method.stages) {
    if (stage.weights.fingerprint == stage.fingerprint().bits) fitted.push_back(&stage);
  }
  *constant = *value;
  for (Stage* stage : fitted) stage->weights.fingerprint = stage->fingerprint().bits;
  return true;
}

}  // namespace

BenchOptions read_bench_options(std::span<const std::string_view> words) {
  // The other options depend on the method.
  int size = five_by_five().size;
  for (const Size& each : Size::all()) {
    const std::string digit = std::to_string(each.size);
    const std::array<std::string_view, 2> apart{"--size", digit};
    const bool is_named = std::ranges::count(words, "--size=" + digit) > 0 ||
                          !std::ranges::search(words, apart).empty();
    if (is_named && !each.stages().empty()) size = each.size;
  }
  BenchOptions to{Size::of(*Puzzle::of_size(size)).method()};
  const std::vector<Option> options{
      Option::text("--tables", "a folder", to.tables),
      Option::text("--save", "a file", to.save),
      Option::text("--against", "a file", to.against),
      Option::whole("--size", size, 4, kLayers),
      Option::whole("--cubes", to.cubes, 1, 1'000'000),
      Option::whole("--seed", to.seed, 0, UINT64_MAX),
      Option::whole("--width", to.width, 1, 1'000'000'000),
      Option::whole("--stages", to.stages, 1, to.stages),
      Option::whole("--fit-stage", to.fit_stage, 1, to.method.stages.size()),
      Option::whole("--threads", to.threads, 0, kMostThreads),
      Option::in_range("--time", "seconds, from 0.01 to 1000000", to.seconds, 0.01, 1e6),
      Option::flag("--remake-tables", to.remake_tables),
      Option::flag("--replay-reads", to.replay_reads),
      Option::flag("--read-speed", to.read_speed),
      Option::flag("--fit", to.fit),
      Option::flag("--fit-bonds", to.fit_bonds),
      Option::flag("--help", to.help),
      {"--metric", "all or outer",
       [&](std::string_view value) {
         to.metric = value == "outer" ? kOuterAndWideTurns : kAllMoves;
         return value == "outer" || value == "all";
       }},
      {"--tune", "a constant and a number from -100 to 10000, such as 4.taper=0.5",
       [&](std::string_view setting) { return tune(to.method, setting); }},
  };
  read_options(words, options, [](std::string_view) { return false; });
  if (to.replay_reads && to.seconds > 0) {
    throw InputError("bad-option", "bench: --replay-reads would use up the --time; give a --width");
  }
  if (to.fit_stage > 0 && to.stages > to.method.stages.size()) to.stages = to.fit_stage;
  if (to.threads == 0) to.threads = usable_cores();
  return to;
}

}  // namespace shortcube::lab
