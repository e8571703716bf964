#include "search/expander.hpp"

#include <algorithm>
#include <utility>

namespace shortcube {
namespace {

constexpr float kSeenPenalty = 30;  // moves
// A frame of little promise is not tried. The best cubes of a pool are worth 1 or more.
constexpr double kLeastWorth = 0.15;
// Promise is odds against a random cube. One that came this far in fewer moves is not random, and
// may be a pattern whose edges all lie in one unlikely way.
constexpr int kFewestMovesToJudge = 10;

}  // namespace

Expander::Expander(const StageTables& tables, const Pool& pool, const RunRules& rules,
                   const Seen* seen)
    : tables_(tables),
      pool_(pool),
      seen_(seen),
      rules_(rules),
      readings_(static_cast<int>(tables.numberings.size())),
      branch_count_(tables.stage.space.branch_count()),
      sieve_(std::make_unique<Sieve>(tables)),
      starts_{tables.stage.readings},
      held_(pool) {
  for (const Move move : moves_in(tables.stage.moves_at_goal)) {
    branches_at_goal_.add(tables.stage.space.branch_of(move));
  }
}

void Expander::add_children(std::span<const Node> nodes, const Cutoffs& cutoffs, const Sink& sink) {
  std::array<Sieve::Parent, Sieve::kMostParents> room{};
  while (!nodes.empty()) {
    const auto parents = std::span(room).first(std::min(room.size(), nodes.size()));
    unpack(nodes, parents);
    sieve_->sift(parents, cutoffs);
    for (size_t at = 0; at < parents.size(); ++at) {
      add_branches(nodes[at], parents[at]);
      if (batch_->size >= Candidates::kEnough) flush(sink);
    }
    nodes = nodes.subspan(parents.size());
  }
}

inline void Expander::unpack(std::span<const Node> nodes, std::span<Sieve::Parent> parents) {
  uint64_t children = 0;
  for (size_t at = 0; at < parents.size(); ++at) {
    const Node& node = nodes[at];
    parents[at].distance = node.distance();
    parents[at].bonus = tables_.stage.tuning.bonus_for(node.trails);
    const Branches branches = rules_.branches_after(node.run());
    parents[at].branches = node.is_at_goal() ? branches & branches_at_goal_ : branches;
    children += parents[at].branches.count();
  }
  work_.children += children;
  const NodeLayout layout = tables_.layout;
  for (int reading = 0; reading < readings_; ++reading) {
    for (size_t at = 0; at < parents.size(); ++at) {
      parents[at].numbers[reading] = layout.number_of(nodes[at], reading);
    }
  }
}

inline void Expander::add_branches(const Node& node, const Sieve::Parent& parent) {
  Candidates& batch = *batch_;
  const int readings = readings_;
  const auto source = static_cast<uint32_t>(batch.source_count);
  batch.sources[source].from = node.place;
  batch.sources[source].trails = node.trails;
  batch.sources[source].numbers = parent.numbers;
  batch.sources[source].run = node.run();
  size_t first = batch.size;
  const size_t in_first_word = std::min(branch_count_, Branches::kInWord);
  size_t end = first + write_places_of(parent.branches[0], 0, in_first_word, &batch.branch[first]);
  if (parent.branches[1] != 0) {
    end += write_places_of(parent.branches[1], in_first_word, branch_count_, &batch.branch[end]);
  }
  batch.source_count += end != first ? 1 : 0;
  do {
    store(&batch.source[first], Words{} + source);
    store(&batch.parent_distance[first], Floats{} + parent.distance);
    store(&batch.bonus[first], Floats{} + parent.bonus);
#pragma GCC unroll 8
    for (int reading = 0; reading < kMostReadings; ++reading) {
      if (reading == readings) break;
      store(&batch.numbers[reading][first], Words{} + parent.numbers[reading]);
    }
  } while ((first += kLanes) < end);
  batch.size = end;
}

void Expander::add_starts(Stretch cubes, double worth, const Sink& sink) {
  const std::vector<Symmetry>& frames = tables_.stage.frames;
  Pool::Reader reader(pool_, cubes.first);
  const Partial& partial = reader.partial();
  // Only a pass that follows a failed one remembers, and it must not fail for want of starts.
  const bool is_judged =
      tables_.promise && partial.length >= kFewestMovesToJudge && seen_ == nullptr;
  for (size_t place = cubes.first; place < cubes.end(); ++place) {
    if (place > cubes.first) reader.advance();
    const Cube7& cube = held_.go_to(partial, reader.shared_moves());
    const Promise::ByFrame promise = is_judged ? tables_.promise->of(cube) : Promise::ByFrame{};
    for (size_t choice = 0; choice < frames.size(); ++choice) {
      starts_.worth = is_judged ? worth * promise[choice] : worth;
      const bool is_worth_it = starts_.worth >= kLeastWorth;  // false for a damaged table's NaN
      if (is_judged && !is_worth_it) continue;
      const Run run = last_run(partial.moves(), partial.frame.then(frames[choice]));
      if (!rules_.can_start_from(run)) continue;
      starts_.found.clear();
      tables_.choose(held_.read_in(frames[choice]), starts_);
      add_found(static_cast<uint32_t>(place * frames.size() + choice), run, sink);
    }
  }
}

void Expander::add_found(uint32_t from, Run run, const Sink& sink) {
  Candidates& batch = *batch_;
  const int readings = readings_;
  for (std::span<const Keys> left = starts_.found; !left.empty();) {
    const size_t count = std::min(left.size(), Candidates::kEnough - batch.size);
    for (size_t start = 0, place = batch.size; start < count; ++start, ++place) {
#pragma GCC unroll 8
      for (int reading = 0; reading < kMostReadings; ++reading) {
        if (reading == readings) break;
        batch.numbers[reading][place] = left[start][reading];
      }
      batch.source[place] = batch.source_count;
      batch.branch[place] = Link::kStart;
      batch.parent_distance[place] = kNoParent;
      batch.bonus[place] = 0;
    }
    Candidates::Source& source = batch.sources[batch.source_count++];
    source.from = from;
    source.trails = 1;
    source.run = run;
    batch.are_starts = true;
    batch.size += count;
    left = left.subspan(count);
    if (batch.size == Candidates::kEnough) flush(sink);
  }
}

void Expander::flush(const Sink& sink) {
  batch_->score(tables_);
  for (size_t place = 0; seen_ != nullptr && place < batch_->size; ++place) {
    if (seen_->contains(batch_->hash_at(place, readings_))) batch_->rank[place] += kSeenPenalty;
  }
  sink(*batch_);
  work_.scored += batch_->size;
  batch_->size = batch_->source_count = 0;
  batch_->are_starts = false;
}

Work Expander::finish(const Sink& sink) {
  flush(sink);
  return std::exchange(work_, {});
}

Work Expander::sample_children(std::span<const Node> parents, Sample& sample) {
  const Sink record = [&](const Candidates& batch) {
    for (size_t place = 0; place < batch.size; ++place) {
      if (batch.any_remoteness[place] == 0) {
        sample.trails_at_goal += batch.sources[batch.source[place]].trails;
        continue;
      }
      const Keys& of_parent = batch.sources[batch.source[place]].numbers;
      SieveTerms terms{batch.parent_distance[place], batch.bonus[place]};
      for (size_t lookup = 0; lookup < tables_.stage.sieve.size(); ++lookup) {
        terms[kParentTerms + lookup] = static_cast<float>(batch.remoteness[lookup][place]) -
                                       static_cast<float>(tables_.lookups[lookup].at(of_parent));
      }
      sample.children.push_back({terms, batch.rank[place]});
    }
  };
  add_children(parents, {}, record);
  return {.scored = finish(record).scored};
}

}  // namespace shortcube
