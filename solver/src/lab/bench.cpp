#include "lab/bench.hpp"

#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <optional>

#include "cube/scrambles.hpp"
#include "lab/bench_options.hpp"
#include "lab/bond_fit.hpp"
#include "lab/read_speed.hpp"
#include "lab/replay.hpp"
#include "lab/rounds.hpp"
#include "platform/disk.hpp"
#include "search/chain.hpp"

namespace shortcube::lab {
namespace {

// One cube's reports, a stage each. Cut short if a beam came back empty.
using Reports = std::vector<StageReport>;

struct Mean {
  double count = 0;
  double sum = 0;
  double squares = 0;

  void add(double value) {
    ++count;
    sum += value;
    squares += value * value;
  }
  double value() const { return sum / count; }
  double standard_error() const {
    return std::sqrt(std::max(0.0, squares - sum * value()) / std::max(1.0, count - 1) / count);
  }
};

void print_stages(const std::vector<Reports>& cubes, size_t stages) {
  std::puts(
      "stage  cubes  shortest  effective         pool  seconds    children  scored  ns/child    "
      "MB");
  for (size_t stage = 0; stage < stages; ++stage) {
    Mean shortest;
    Mean effective;
    StageReport total;
    for (const Reports& reports : cubes) {
      if (reports.size() <= stage) continue;
      const StageReport& report = reports[stage];
      shortest.add(report.shortest);
      effective.add(report.effective_length);
      total.pool_size += report.pool_size;
      total.seconds += report.seconds;
      total.work.children += report.work.children;
      total.work.scored += report.work.scored;
      total.bytes = std::max(total.bytes, report.bytes);
    }
    const double count = shortest.count;
    if (count == 0) break;
    const auto children = static_cast<double>(total.work.children);
    std::printf("%5zu %6.0f %9.2f %6.2f±%.2f %11.0f %8.3f %11.0f %6.0f%% %9.1f %5zu\n", stage + 1,
                count, shortest.value(), effective.value(), effective.standard_error(),
                static_cast<double>(total.pool_size) / count, total.seconds / count,
                children / count, 100 * static_cast<double>(total.work.scored) / children,
                total.seconds * 1e9 / children, total.bytes / 1'000'000);
  }
}

// Changes with any change to what the search does, and with nothing else.
uint64_t signature_of(const std::vector<Reports>& cubes) {
  Fingerprint signature;
  for (const Reports& reports : cubes) {
    for (const StageReport& report : reports) {
      signature = signature.with(report.work.children).with(report.work.scored);
      signature = signature.with(report.shortest).with(report.pool_size);
    }
  }
  return mixed(signature.bits);
}

// A line for each cube and stage: seed, cube, stage, effective length.
void save(const std::vector<Reports>& cubes, const BenchOptions& options) {
  std::ofstream file(options.save);
  for (size_t cube = 0; cube < cubes.size(); ++cube) {
    for (size_t stage = 0; stage < cubes[cube].size(); ++stage) {
      file << options.seed << ' ' << cube << ' ' << stage << ' '
           << cubes[cube][stage].effective_length << '\n';
    }
  }
  if (!file.flush()) throw InputError("bad-option", "bench: cannot write " + options.save);
}

void compare(const std::vector<Reports>& cubes, const BenchOptions& options) {
  std::ifstream file(options.against);
  std::vector<Mean> changes(options.stages);
  uint64_t seed = 0;
  size_t cube = 0;
  size_t stage = 0;
  for (double before = 0; file >> seed >> cube >> stage >> before;) {
    if (seed != options.seed || cube >= cubes.size() || stage >= cubes[cube].size()) continue;
    changes[stage].add(cubes[cube][stage].effective_length - before);
  }
  if (changes[0].count == 0) {
    throw InputError("bad-option", "bench: " + options.against + " has none of these cubes");
  }
  std::printf("change in effective length, by stage:");
  for (const Mean& change : changes) {
    if (change.count > 0) std::printf("  %+.3f±%.3f", change.value(), change.standard_error());
  }
  std::puts("");
}

void report(const std::string& line) { std::fprintf(stderr, "%s\n", line.c_str()); }

TableStore store_for(const BenchOptions& options) {
  return {options.tables,
          options.remake_tables ? TableStore::Mode::kBuild : TableStore::Mode::kRead, report};
}

void print_fitted_weights(const BenchOptions& options) {
  TableStore store = store_for(options);
  const FitPlan plan{options.cubes, options.width, options.seed, options.fit_stage, options.stages};
  std::fputs(weights_header(fitted(options.method, store, plan, report)).c_str(), stdout);
}

void run_cubes(const BenchOptions& options) {
  TableStore store = store_for(options);
  const Chain chain(options.seconds > 0 ? options.method : options.method.up_to(options.stages),
                    store);
  const Disk disk(store.mappings());
  Team team(options.threads);
  Random random(options.seed);
  std::vector<Reports> cubes(options.cubes);
  std::vector<Mean> reads_alone(chain.stages().size());
  for (Reports& reports : cubes) {
    const Cube7 cube = moved(Cube7(), random_scramble(random, chain.puzzle().size));
    const bool timed = options.seconds > 0;
    const Limits limits{timed ? now() + options.seconds : kNever, timed ? 0 : options.width,
                        memory_beside(disk.table_bytes(), options.method.bytes_in_all),
                        options.metric, &team};
    std::optional<Replay> replay;
    const auto begin_stage = [&] {
      replay.reset();
      if (!options.replay_reads || reports.size() >= chain.stages().size()) return;
      replay.emplace(chain.puzzle(), chain.stages()[reports.size()], options.metric);
    };
    Pass pass{.limits = limits, .stages = options.stages};
    pass.on_stage = [&](const StageReport& report) {
      if (replay) reads_alone[reports.size()].add(replay->seconds_for(report.work));
      reports.push_back(report);
      begin_stage();
    };
    if (options.replay_reads) {
      pass.on_level = [&](const LevelReport& level) { replay->add(level); };
    }
    begin_stage();
    chain.run(cube, pass, [&](const Solution& solution) {
      if (!chain.puzzle().are_alike(moved(cube, solution.moves()), Cube::solved()))
        throw TableError("a wrong answer");
    });
  }
  print_stages(cubes, options.stages);
  if (options.replay_reads) {
    std::printf("seconds for the reads alone, by stage:");
    for (const Mean& seconds : reads_alone) {
      if (seconds.count > 0) std::printf("  %.3f", seconds.value());
    }
    std::puts("");
  }
  std::printf("signature %016" PRIx64 "\n", signature_of(cubes));
  if (!options.against.empty()) compare(cubes, options);
  if (!options.save.empty()) save(cubes, options);
}

}  // namespace

void shortcube_bench(std::span<const std::string_view> words) {
  const BenchOptions options = read_bench_options(words);
  if (options.help) {
    std::fputs(kBenchUsage, stdout);
  } else if (options.read_speed) {
    print_read_speed();
  } else if (options.fit_bonds) {
    std::fputs(fitted_bond_weights().c_str(), stdout);
  } else if (options.fit) {
    print_fitted_weights(options);
  } else {
    run_cubes(options);
  }
}

}  // namespace shortcube::lab
