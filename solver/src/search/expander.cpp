#include "search/expander.hpp"

#include <utility>

namespace shortcube {
namespace {

constexpr size_t kBytesInNearCache = 200'000;
constexpr size_t kBytesInLastCache = 16'000'000;
constexpr float kSeenPenalty = 30;  // moves

}  // namespace

Expander::Expander(const StageTables& tables, const Trails& trails, const RunRules& rules,
                   const Seen* seen)
    : tables_(tables),
      layout_(tables.layout),
      trails_(trails),
      seen_(seen),
      rules_(rules),
      readings_(static_cast<int>(tables.numberings.size())),
      sieve_lookups_(static_cast<int>(tables.stage.sieve.size())),
      branch_count_(tables.stage.space.branch_count()),
      still_branch_(tables.stage.space.move_count()),
      starts_{tables.stage.readings} {
  for (const Move move : moves_in(tables.stage.moves_at_goal)) {
    branches_at_goal_ |= uint64_t{1} << tables.stage.space.branch_of(move);
  }
  for (const BoundLookup& lookup : std::span(tables.lookups).subspan(sieve_lookups_)) {
    if (lookup.table.size() > kBytesInLastCache) distant_lookups_.push_back(lookup);
  }
}

inline void Expander::unpack(const Node& node, Parent& parent) const {
  parent.branches = rules_.branches_after(node.run());
  if (node.is_at_goal()) parent.branches &= branches_at_goal_;
  parent.numbers = layout_.numbers_of(node);
  for (int reading = 0; reading < readings_; ++reading) {
    tables_.numberings[reading].prefetch_children(parent.numbers[reading]);
  }
}

inline void Expander::find_children(Parent& parent) const {
  for (int reading = 0; reading < readings_; ++reading) {
    parent.children[reading] = tables_.numberings[reading].children(parent.numbers[reading],
                                                                    parent.scratch[reading].data());
  }
  const int branch_count = branch_count_;
  for (int lookup = 0; lookup < sieve_lookups_; ++lookup) {
    const auto [table, row, column] = tables_.lookups[lookup];
    const uint32_t* rows = parent.children[row];
    const uint32_t* columns = parent.children[column];
    uint32_t* indexes = parent.indexes[lookup].data();
    for (int branch = 0; branch < branch_count; branch += kLanes) {
      store(indexes + branch, table.index(load(rows + branch), load(columns + branch)));
    }
    if (table.size() <= kBytesInNearCache) continue;
    for (int branch = 0; branch < branch_count; branch += kLanes) {
#pragma GCC unroll 8
      for (int next = 0; next < kLanes; ++next) table.prefetch(indexes[branch + next]);
    }
  }
}

// The branch that stands still gives the parent's own look-ups for nothing.
inline uint64_t Expander::sift(const Node& node, const Parent& parent,
                               const Cutoffs& cutoffs) const {
  if (cutoffs.sieve == Cutoffs::kKeepAll) return ~uint64_t{0};
  const BoundLookup* lookups = tables_.lookups.data();
  float limit = cutoffs.sieve - cutoffs.weights[0] * node.distance();
  for (int lookup = 0; lookup < sieve_lookups_; ++lookup) {
    limit += lookups[lookup].table.entry(parent.indexes[lookup][still_branch_]) *
             cutoffs.weights[lookup + 1];
  }
  uint64_t passed = 0;
  for (int branch = 0; branch < branch_count_; branch += kLanes) {
    Floats sum{};
    for (int lookup = 0; lookup < sieve_lookups_; ++lookup) {
      sum += to_floats(lookups[lookup].table.entries(&parent.indexes[lookup][branch])) *
             cutoffs.weights[lookup + 1];
    }
    passed |= uint64_t{bits_of(sum <= limit)} << branch;
  }
  return passed;
}

inline void Expander::add_branches(const Node& node, const Parent& parent, uint64_t branches) {
  Candidates& batch = *batch_;
  const Node copy = node;
  const Trail trail = layout_.trail_of(node);
  const int readings = readings_;
  size_t place = batch.size;
  for (; branches != 0; branches &= branches - 1, ++place) {
    const int branch = __builtin_ctzll(branches);
    for (int reading = 0; reading < readings; ++reading) {
      batch.numbers[reading][place] = parent.children[reading][branch];
    }
    for (const auto& [table, row, column] : distant_lookups_) {
      table.prefetch(table.index(parent.children[row][branch], parent.children[column][branch]));
    }
    batch.parent_distance[place] = copy.distance();
    batch.trail[place] = trails_.extended(trail, branch);
    batch.run[place] = copy.run().then(trails_.move_of(branch));
  }
  batch.size = place;
}

void Expander::add_children(std::span<const Node> parents, const Cutoffs& cutoffs,
                            const Sink& sink) {
  constexpr size_t kFindAfter = 3;
  constexpr size_t kSiftAfter = 5;
  const auto in_hand = [&](size_t place) -> Parent& { return in_hand_[place % in_hand_.size()]; };
  for (size_t step = 0; step < parents.size() + kSiftAfter; ++step) {
    if (step < parents.size()) unpack(parents[step], in_hand(step));
    if (step - kFindAfter < parents.size()) find_children(in_hand(step - kFindAfter));
    if (step < kSiftAfter) continue;
    const Node& node = parents[step - kSiftAfter];
    const Parent& parent = in_hand(step - kSiftAfter);
    work_.children += __builtin_popcountll(parent.branches);
    add_branches(node, parent, parent.branches & sift(node, parent, cutoffs));
    if (batch_->size >= Candidates::kEnough) flush(sink);
  }
}

void Expander::add_starts(const Pool& pool, size_t place, double rarity, const Sink& sink) {
  starts_.rarity = rarity;
  const Partial partial = pool[place];
  const Cube cube = pool.cube_after(partial);
  for (size_t choice = 0; choice < tables_.stage.frames.size(); ++choice) {
    const Symmetry frame = partial.frame.then(tables_.stage.frames[choice]);
    const Run run = last_run(partial.moves(), frame);
    if (!rules_.can_start_from(run)) continue;
    starts_.found.clear();
    tables_.choose(pool.puzzle().as_read(frame(cube)), starts_);
    const Trail trail = trails_.from_start(place, choice);
    for (const Keys& keys : starts_.found) {
      Candidates& batch = *batch_;
      for (int reading = 0; reading < readings_; ++reading) {
        batch.numbers[reading][batch.size] = keys[reading];
        tables_.numberings[reading].prefetch_number_of(keys[reading]);
      }
      batch.parent_distance[batch.size] = kNoParent;
      batch.trail[batch.size] = trail;
      batch.run[batch.size++] = run;
      batch_holds_keys_ = true;
      if (batch.size >= Candidates::kEnough) flush(sink);
    }
  }
}

// Keys wait in the batch until now, so that their hash buckets have had time to arrive.
void Expander::number_starts() {
  for (int reading = 0; reading < readings_; ++reading) {
    for (uint32_t& key : std::span(batch_->numbers[reading]).first(batch_->size)) {
      key = tables_.numberings[reading].number_of(key);
    }
  }
  batch_holds_keys_ = false;
}

void Expander::flush(const Sink& sink) {
  if (batch_holds_keys_) number_starts();
  batch_->score(tables_);
  for (size_t place = 0; seen_ != nullptr && place < batch_->size; ++place) {
    if (seen_->contains(batch_->hash_at(place, readings_))) batch_->rank[place] += kSeenPenalty;
  }
  sink(*batch_);
  work_.scored += batch_->size;
  batch_->size = 0;
}

Work Expander::finish(const Sink& sink) {
  flush(sink);
  return std::exchange(work_, {});
}

Work Expander::sample_children(std::span<const Node> parents, std::vector<Sample::Child>& sampled) {
  std::vector<SieveTerms> of_parent;  // for each child in the batch
  const Sink record = [&](const Candidates& batch) {
    for (size_t place = 0; place < batch.size; ++place) {
      if (batch.any_remoteness[place] == 0) continue;  // needs no room in the beam
      SieveTerms terms = of_parent[place];
      for (int lookup = 0; lookup < sieve_lookups_; ++lookup) {
        terms[lookup + 1] = static_cast<float>(batch.remoteness[lookup][place]) - terms[lookup + 1];
      }
      sampled.push_back({terms, batch.rank[place]});
    }
    of_parent.clear();
  };
  for (const Node& node : parents) {
    Parent& parent = in_hand_[0];
    unpack(node, parent);
    find_children(parent);
    add_branches(node, parent, parent.branches);
    SieveTerms terms{node.distance()};
    for (int lookup = 0; lookup < sieve_lookups_; ++lookup) {
      terms[lookup + 1] = tables_.lookups[lookup].at(parent.numbers);
    }
    of_parent.resize(batch_->size, terms);
    if (batch_->size >= Candidates::kEnough) flush(record);
  }
  return finish(record);
}

}  // namespace shortcube
