#include "cli/bench_options.hpp"

#include <stdexcept>
#include <utility>

#include "cli/number.hpp"

namespace shortcube::cli {

const char* const kBenchUsage = R"(usage: shortcube bench [OPTIONS]

  --tables DIR       the tables' folder (solver/tables)
  --cubes N          how many cubes (20)
  --seed N           which cubes (1)
  --width N          fixed work, the same on every run (20000)
  --time SECONDS     a time for each cube instead
  --stages N         stop after stage N, 1 to 6
  --metric outer     outer and two-layer wide turns only
  --save FILE        keep each cube's lengths
  --against FILE     compare with a saved run, cube by cube
  --tune NAME=VALUE  try a constant of solve/tuning.hpp, such as 4.taper=0.5 or finish_nodes=8
  --remake-tables    make the tables that --tune has changed, in place
  --fit              only fit the models, in rounds of that many cubes, and print solve/models.hpp
  --fit-bonds        only fit the weights of the bonds, and print direct/bond_weights.hpp
  --read-speed       only time random reads from tables of several sizes
)";

namespace {

template <class Number>
Number number_in(std::string_view text, Number least, Number most) {
  if (const auto value = number(text, least, most)) return *value;
  throw std::invalid_argument("bench: '" + std::string(text) + "' is not a number from " +
                              std::to_string(least) + " to " + std::to_string(most));
}

float& constant_named(Tuning& tuning, std::string_view name) {
  if (name == "finish_nodes") return tuning.finish_nodes;
  using Field = std::pair<std::string_view, float StageTuning::*>;
  for (const auto& [field, member] : {
           Field{"damping", &StageTuning::damping},
           Field{"shortlist_share", &StageTuning::shortlist_share},
           Field{"setback_penalty", &StageTuning::setback_penalty},
           Field{"expected_gain", &StageTuning::expected_gain},
           Field{"sieve_recall", &StageTuning::sieve_recall},
           Field{"width", &StageTuning::width},
           Field{"full_levels", &StageTuning::full_levels},
           Field{"taper", &StageTuning::taper},
           Field{"total_levels", &StageTuning::total_levels},
           Field{"pool_share", &StageTuning::pool_share},
           Field{"parent_nanoseconds", &StageTuning::parent_nanoseconds},
           Field{"cube_nanoseconds", &StageTuning::cube_nanoseconds},
       }) {
    if (name.size() > 2 && name[1] == '.' && name.substr(2) == field) {
      return tuning.stages[number_in(name.substr(0, 1), 1, kStages) - 1].*member;
    }
  }
  throw std::invalid_argument("bench: there is no constant '" + std::string(name) + "'");
}

}  // namespace

BenchOptions parse_bench_options(std::span<const std::string_view> arguments) {
  BenchOptions options;
  for (size_t next = 0; next < arguments.size();) {
    const std::string name(arguments[next++]);
    const auto value = [&] {
      if (next == arguments.size())
        throw std::invalid_argument("bench: " + name + " needs a value");
      return arguments[next++];
    };
    if (name == "--tables") {
      options.tables = value();
    } else if (name == "--cubes") {
      options.cubes = number_in(value(), 1, 1'000'000);
    } else if (name == "--seed") {
      options.seed = number_in<uint64_t>(value(), 0, UINT64_MAX);
    } else if (name == "--width") {
      options.width = number_in(value(), 1, 1'000'000'000);
    } else if (name == "--time") {
      options.seconds = number_in(value(), 0.01, 1e6);
    } else if (name == "--stages") {
      options.stages = number_in(value(), 1, kStages + 1);
    } else if (name == "--metric") {
      const std::string_view metric = value();
      if (metric != "all" && metric != "outer")
        throw std::invalid_argument("bench: --metric is all or outer");
      options.metric = metric == "all" ? kAllMoves : kOuterAndWideTurns;
    } else if (name == "--save") {
      options.save = value();
    } else if (name == "--against") {
      options.against = value();
    } else if (name == "--tune") {
      const std::string_view setting = value();
      const size_t equals = setting.find('=');
      float& constant = constant_named(options.tuning, setting.substr(0, equals));
      constant = number_in(setting.substr(equals + 1), -100.0F, 10'000.0F);
    } else if (name == "--remake-tables") {
      options.remake_tables = true;
    } else if (name == "--read-speed") {
      options.read_speed = true;
    } else if (name == "--fit") {
      options.fit = true;
    } else if (name == "--fit-bonds") {
      options.fit_bonds = true;
    } else if (name == "--help") {
      options.help = true;
    } else {
      throw std::invalid_argument("bench: cannot use '" + name + "'; see bench --help");
    }
  }
  return options;
}

}  // namespace shortcube::cli
