#include "search/beam.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "search/expander.hpp"

namespace shortcube {
namespace {

using Pages = std::vector<std::span<Node>>;

// A stage goes on for this long after its first cube, even if the pool is not yet full.
constexpr int kLevelsAfterFirstGoal = 6;

// The positions seen are not part of the plan for memory, so they are kept to 16 MB.
constexpr double kWidestMemory = 1 << 18;

// Every so-manyth item is sampled: 1 in 64, but at least 32 and at most 4,096 of them.
size_t sampling_stride(size_t count) {
  return std::max<size_t>(1, count / std::clamp<size_t>(count / 64, 32, 4096));
}

class Beam {
 public:
  Beam(const StageTables& tables, const Pool& pool, const StageBudget& budget, Arena& arena,
       const OnNode& on_node)
      : tables_(tables),
        pool_(pool),
        budget_(budget),
        arena_(arena),
        on_node_(on_node),
        trails_(tables, pool),
        rules_(pool.puzzle(), tables.stage.space, budget.metric),
        seen_(budget.remembers ? std::make_unique<Seen>(std::min(budget.level_size, kWidestMemory))
                               : nullptr),
        expander_(tables, trails_, rules_, seen_.get()),
        pace_(stretched(tables.stage.tuning, (tables.stage.space.moves & ~budget.metric) == 0),
              budget, pool.effective_length()),
        level_(arena),
        result_(pool.puzzle(), pool.scrambled(), budget.pool_size),
        bucket_shift_(std::max<int>(
            tables.stage.space.group.bits,
            std::bit_width((tables.numberings[0].size() - 1) / Level::kMostBuckets))) {}

  Pool run(Work& work) {
    for (length_ = pool_.all().front().length; !is_finished(); ++length_) {
      const size_t parents = level_.size();
      work.parents += parents;
      make_level();
      trails_.end_level();
      const auto arrivals = [&](int length) { return result_.of_length(length).size(); };
      if (budget_.has_arrived(parents, arrivals(length_), arrivals(length_ - 1))) break;
    }
    for (const auto page : level_.take_pages()) arena_.give_back(page.data());
    work.children += expander_.children_seen();
    work.scored += expander_.candidates_scored();
    return std::move(result_);
  }

 private:
  bool must_stop() const {
    const bool can_go_on = result_.all().size() >= StageBudget::kFewestToHandOn;
    return result_.is_full() || budget_.give_up.has_passed() ||
           (can_go_on && now() > budget_.overdue());
  }

  bool is_finished() const {
    if (level_.size() == 0 && length_ > pool_.all().back().length) return true;
    if (length_ > pool_.all().front().longest_after_next_stage() || must_stop()) return true;
    return !result_.all().empty() && length_ > result_.all().front().length + kLevelsAfterFirstGoal;
  }

  void make_level() {
    const size_t parents = level_.size();
    const Pages pages = level_.take_pages();
    const std::span<const Partial> newcomers = pool_.of_length(length_);
    expander_.set_rarity(static_cast<double>(pool_.all().size()) /
                         std::max<size_t>(newcomers.size(), 1));
    const Sample sample = sample_of(pages, parents, newcomers);
    const size_t waiting = std::to_address(pool_.all().end()) - newcomers.data();
    const double wanted = pace_.level_size(length_, {parents, waiting, sample.candidate_count()});
    // No sieve can tell which children have been seen.
    cutoffs_ = sample.cutoffs(wanted, seen_ ? 1 : tables_.stage.tuning.sieve_recall);
    most_nodes_ = static_cast<size_t>(2 * wanted);  // in case the sample misled

    // When the stage is overdue, a quarter of a level will do.
    const auto has_enough = [&] {
      return must_stop() || (now() > budget_.overdue() && level_.size() >= most_nodes_ / 8);
    };
    const Expander::Sink keep = [this](const Candidates& batch) { keep_best(batch); };
    const double started = now();
    bool stopped = false;
    for (size_t page = 0; page < pages.size(); ++page) {
      stopped = stopped || (page % 16 == 15 && has_enough());
      if (!stopped) expander_.add_children(pages[page], cutoffs_, keep);
      arena_.give_back(pages[page].data());
    }
    expander_.flush(keep);
    const double expanded = now();
    if (!stopped) pace_.record_level(parents, level_.size(), expanded - started);

    size_t begun = 0;
    const double last_start = expanded + pace_.seconds_for_cubes();
    while (begun < newcomers.size()) {
      if (begun % 64 == 63 && (has_enough() || now() > last_start)) break;
      expander_.add_starts(pool_, newcomers[begun++], keep);
    }
    expander_.flush(keep);
    pace_.cube_rate.record(begun, now() - expanded);
  }

  Sample sample_of(const Pages& pages, size_t parent_count, std::span<const Partial> newcomers) {
    Sample sample;
    const size_t stride = sampling_stride(parent_count);
    std::vector<Node> parents;
    size_t next = 0;
    for (const auto page : pages) {
      for (; next < page.size(); next += stride) parents.push_back(page[next]);
      next -= page.size();
    }
    expander_.sample_children(parents, sample.children);
    sample.children_per_sampled = static_cast<double>(stride);

    const Expander::Sink record = [&](const Candidates& batch) {
      const auto ranks = std::span(batch.rank).first(batch.size);
      sample.start_ranks.insert(sample.start_ranks.end(), ranks.begin(), ranks.end());
    };
    const size_t pool_stride = sampling_stride(newcomers.size());
    for (size_t place = 0; place < newcomers.size(); place += pool_stride) {
      expander_.add_starts(pool_, newcomers[place], record);
    }
    expander_.flush(record);
    sample.starts_per_sampled = static_cast<double>(pool_stride);
    return sample;
  }

  void keep_best(const Candidates& batch) {
    for (size_t first = 0; first < batch.size; first += kLanes) {
      uint32_t wanted = bits_of((load(&batch.rank[first]) <= cutoffs_.rank) |
                                (load(&batch.any_remoteness[first]) == 0));
      if (batch.size - first < kLanes) wanted &= (1U << (batch.size - first)) - 1;
      for (; wanted != 0; wanted &= wanted - 1) keep(batch, first + __builtin_ctz(wanted));
    }
    result_.add(arrivals_);
    arrivals_.clear();
  }

  void keep(const Candidates& batch, size_t place) {
    const bool at_goal = batch.any_remoteness[place] == 0;
    if (!at_goal && level_.size() >= most_nodes_) return;
    if (!at_goal && seen_ && !seen_->add(batch.hash_at(place, tables_.numberings.size()))) return;
    const auto number_of = [&](int reading) { return batch.numbers[reading][place]; };
    Node node = tables_.layout.node(number_of, batch.run[place], batch.distance[place], at_goal,
                                    batch.trail[place]);
    if (on_node_) on_node_(length_, node, trails_);
    if (at_goal) {
      if (!result_.is_full()) arrivals_.push_back(trails_.partial_of(batch.trail[place]));
      if (tables_.stage.moves_at_goal == 0 || level_.size() >= most_nodes_) return;
    }
    if (trails_.is_full(batch.trail[place]))
      tables_.layout.set_trail(node, trails_.relayed(batch.trail[place]));
    level_.add((number_of(0) >> bucket_shift_) % Level::kMostBuckets, node);
  }

  const StageTables& tables_;
  const Pool& pool_;
  StageBudget budget_;
  Arena& arena_;
  const OnNode& on_node_;
  Trails trails_;
  RunRules rules_;
  std::unique_ptr<Seen> seen_;
  Expander expander_;
  Pace pace_;
  Level level_;
  Pool result_;
  std::vector<Partial> arrivals_;  // of one batch
  int bucket_shift_;

  // Of the level being made.
  int length_ = 0;
  Cutoffs cutoffs_;
  size_t most_nodes_ = 0;
};

}  // namespace

Pool run_stage(const StageTables& tables, const Pool& pool, const StageBudget& budget, Arena& arena,
               Work& work, const OnNode& on_node) {
  return Beam(tables, pool, budget, arena, on_node).run(work);
}

}  // namespace shortcube
