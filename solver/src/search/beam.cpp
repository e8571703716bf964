#include "search/beam.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "search/arrivals.hpp"
#include "search/picker.hpp"
#include "search/twins.hpp"

namespace shortcube {
namespace {

// A stage goes on for this long after its first cube, even if the pool is not yet full.
constexpr int kLevelsAfterFirstGoal = 6;

// The last level's nodes are never expanded. It keeps a few in case it is not the last after all.
constexpr double kLastLevelShare = 1.0 / 16;

// The positions seen are not part of the plan for memory, so they are kept to 16 MB.
constexpr double kWidestMemory = 1 << 18;

// Every so-manyth item is sampled: 1 in 64, but at least 32 and at most 4,096 of them.
size_t sampling_stride(size_t count) {
  return std::max<size_t>(1, count / std::clamp<size_t>(count / 64, 32, 4096));
}

// A level is made in tasks, which any thread may do. Their sizes never depend on the threads, and
// their results are used in order, so the level is the same with any number.
constexpr size_t kMostNodesPerTask = 4096;  // whether read or kept
constexpr size_t kMostCubesPerTask = 256;
constexpr size_t kSampledPerTask = 128;
constexpr size_t kFewestTasks = 32;  // only between two can a level be cut short

template <class Item>
std::vector<std::span<const Item>> in_tasks(std::span<const Item> items, size_t each) {
  std::vector<std::span<const Item>> tasks;
  for (size_t first = 0; first < items.size(); first += each) {
    tasks.push_back(items.subspan(first, std::min(each, items.size() - first)));
  }
  return tasks;
}

std::vector<std::span<const Page>> pages_in_tasks(const Pages& pages, size_t parents_each) {
  std::vector<std::span<const Page>> tasks;
  for (auto next = pages.begin(); next != pages.end();) {
    const auto first = next;
    size_t parents = 0;
    while (next != pages.end() && parents <= parents_each) parents += (next++)->size();
    tasks.emplace_back(first, next);
  }
  return tasks;
}

class Beam {
 public:
  Beam(const StageTables& tables, const StageTables* next, const Pool& pool,
       const StageBudget& budget, Arena& arena, const OnLevel& on_level)
      : tables_(tables),
        pool_(pool),
        budget_(budget),
        arena_(arena),
        on_level_(on_level),
        rules_(pool.puzzle(), tables.stage.space, budget.metric),
        seen_(budget.remembers ? std::make_unique<Seen>(std::min(budget.level_size, kWidestMemory))
                               : nullptr),
        team_(*budget.team),
        pace_(stretched(tables.stage.tuning, (tables.stage.space.moves & ~budget.metric) == 0),
              budget, pool.effective_length()),
        level_(arena),
        result_(pool.puzzle(), pool.scrambled(), budget.pool_size),
        arrivals_(tables.stage, pool, trails_, rules_, next, result_,
                  [this] { return !is_past(budget_.last_arrival()); }) {
    while (pickers_.size() < team_.size()) {
      pickers_.emplace_back(tables, pool, rules_, seen_.get());
    }
  }

  Pool run(Work& work) {
    for (length_ = pool_.shortest(); !is_finished(); ++length_) {
      make_level();
      merge_level();
      if (on_level_) on_level_({length_, parents_, arrivals_.last_links(), trails_});
      arrivals_.spell_out(length_);
      if (is_last_with(result_.found(length_))) break;
    }
    for (const Page page : parents_) arena_.give_back(page.data());
    work_.arrivals = result_.found();
    work += work_;
    return std::move(result_);
  }

 private:
  bool is_past(double moment) const {
    const bool can_go_on = result_.size() >= StageBudget::kFewestToHandOn;
    return budget_.give_up.has_passed() || (can_go_on && now() > moment);
  }
  bool must_stop() const { return arrivals_.is_done() || is_past(budget_.overdue()); }

  bool is_finished() const {
    if (parents_.empty() && length_ > pool_.longest()) return true;
    if (length_ > pool_[0].longest_after_next_stage() || must_stop()) return true;
    if (result_.size() == 0) return pace_.is_lost(length_);
    return length_ > result_.shortest() + kLevelsAfterFirstGoal;
  }

  bool is_last_with(size_t arrivals) const {
    return has_arrived(tables_.stage.tuning, arrivals_.most_to_find(), arrivals,
                       length_ > 0 ? result_.found(length_ - 1) : 0);
  }

  void make_level() {
    const Pages pages = std::exchange(parents_, {});
    const size_t parents = nodes_in(pages);
    work_.parents += parents;
    const Stretch newcomers = pool_.of_length(length_);
    worth_ = pool_.worth_of(length_);
    const Sample sample = sample_of(pages, parents, newcomers);
    const size_t waiting = pool_.size() - newcomers.first;
    double wanted = pace_.level_size(length_, {last_kept_, waiting, sample.candidate_count()});
    if (is_last_with(arrivals_.cubes_of(sample.arriving_trails()))) {
      wanted = std::max(wanted * kLastLevelShare, std::min(wanted, Pace::kNarrowest));
    }
    // No sieve can tell which children have been seen.
    cutoffs_ = sample.cutoffs(wanted, seen_ ? 1 : tables_.stage.tuning.sieve_recall);
    most_nodes_ = static_cast<size_t>(2 * wanted);  // in case the sample misled
    add_children(pages, parents);
    add_starts(newcomers);
  }

  // When the stage is overdue, a quarter of a level will do.
  bool has_enough() const {
    return must_stop() || (now() > budget_.overdue() && level_.size() >= most_nodes_ / 8);
  }

  void add_children(const Pages& pages, size_t parents) {
    const double started = now();
    const size_t each =
        kMostNodesPerTask * parents / std::max({parents, most_nodes_ / 2, size_t{1}});
    const auto tasks = pages_in_tasks(pages, std::min(each, parents / kFewestTasks));
    size_t given_back = 0;
    team_.in_order(
        tasks.size(), pickings_,
        [&](size_t member, size_t task, Pickings& pickings) {
          pickers_[member].pick_children(tasks[task], cutoffs_, pickings);
        },
        [&](size_t task, const Pickings& pickings) {
          for (const Page page : tasks[task]) arena_.give_back(page.data());
          given_back += tasks[task].size();
          keep(pickings);
          return !has_enough();
        });
    if (given_back == pages.size())
      pace_.record_level(last_kept_, level_.size(), now() - started + merging_seconds_);
    for (const Page page : std::span(pages).subspan(given_back)) arena_.give_back(page.data());
  }

  void add_starts(Stretch cubes) {
    const double started = now();
    const double last_start = started + pace_.seconds_for_cubes();
    const size_t each = std::clamp<size_t>(cubes.size / kFewestTasks, 32, kMostCubesPerTask);
    size_t begun = 0;
    team_.in_order((cubes.size + each - 1) / each, pickings_,
                   [&](size_t member, size_t task, Pickings& pickings) {
                     pickers_[member].pick_starts(cubes.part(task * each, each), worth_, cutoffs_,
                                                  pickings);
                   },
                   [&](size_t task, const Pickings& pickings) {
                     begun += cubes.part(task * each, each).size;
                     keep(pickings);
                     return !has_enough() && now() <= last_start;
                   });
    work_.cubes += begun;
    pace_.cube_rate.record(begun, now() - started);
  }

  Sample sample_of(const Pages& pages, size_t parent_count, Stretch newcomers) {
    const size_t stride = sampling_stride(parent_count);
    std::vector<Node> parents;
    size_t next = 0;
    for (const Page page : pages) {
      for (; next < page.size(); next += stride) parents.push_back(page[next]);
      next -= page.size();
    }
    const size_t pool_stride = sampling_stride(newcomers.size);
    std::vector<size_t> cubes;
    for (size_t place = 0; place < newcomers.size; place += pool_stride) {
      cubes.push_back(newcomers.first + place);
    }

    const auto of_parents = in_tasks<Node>(parents, kSampledPerTask);
    const auto of_cubes = in_tasks<size_t>(cubes, kSampledPerTask);
    Sample sample{.children_per_sampled = static_cast<double>(stride),
                  .starts_per_sampled = static_cast<double>(pool_stride)};
    std::vector<std::pair<Sample, Work>> parts;
    team_.in_order(
        of_parents.size() + of_cubes.size(), parts,
        [&](size_t member, size_t task, auto& part) {
          Picker& picker = pickers_[member];
          part.second =
              task < of_cubes.size()
                  ? picker.sample_starts(of_cubes[task], worth_, part.first)
                  : picker.sample_children(of_parents[task - of_cubes.size()], part.first);
        },
        [&](size_t /*task*/, const auto& part) {
          sample.add(part.first);
          work_ += part.second;
          return true;
        });
    return sample;
  }

  void keep(const Pickings& pickings) {
    work_ += pickings.work;
    for (const Node& node : pickings.nodes) {
      if (node.is_at_goal()) {
        arrivals_.add(node);
        if (tables_.stage.moves_at_goal == 0) continue;
      }
      if (level_.size() < most_nodes_) level_.add(tables_.bucket_of(node), node);
    }
  }

  void merge_level() {
    const double started = now();
    last_kept_ = level_.size();
    work_.kept += last_kept_;
    parents_ = merge_twins(level_, trails_.add_level(length_, last_kept_), arena_, team_);
    merging_seconds_ = now() - started;
  }

  const StageTables& tables_;
  const Pool& pool_;
  StageBudget budget_;
  Arena& arena_;
  const OnLevel& on_level_;
  Trails trails_;
  RunRules rules_;
  std::unique_ptr<Seen> seen_;
  Team& team_;
  std::deque<Picker> pickers_;  // by member of the team
  std::vector<Pickings> pickings_;
  Pace pace_;
  Pages parents_;
  Level level_;
  Pool result_;
  Arrivals arrivals_;
  Work work_;

  // Of the level being made.
  int length_ = 0;
  double worth_ = 1;
  Cutoffs cutoffs_;
  size_t most_nodes_ = 0;

  // Of the last level.
  size_t last_kept_ = 0;  // the pace counts these as its parents, twins and all
  double merging_seconds_ = 0;
};

}  // namespace

Pool run_stage(const StageTables& tables, const StageTables* next, const Pool& pool,
               const StageBudget& budget, Arena& arena, Work& work, const OnLevel& on_level) {
  return Beam(tables, next, pool, budget, arena, on_level).run(work);
}

}  // namespace shortcube
