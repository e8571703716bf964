#include "search/expander.hpp"

#include <algorithm>
#include <utility>

namespace shortcube {
namespace {

constexpr float kSeenPenalty = 30;  // moves

}  // namespace

Expander::Expander(const StageTables& tables, const Trails& trails, const RunRules& rules,
                   const Seen* seen)
    : tables_(tables),
      trails_(trails),
      seen_(seen),
      rules_(rules),
      readings_(static_cast<int>(tables.numberings.size())),
      branch_count_(tables.stage.space.branch_count()),
      sieve_(std::make_unique<Sieve>(tables)),
      starts_{tables.stage.readings} {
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
  batch.sources[source].trail = tables_.layout.trail_of(node);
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
#pragma GCC unroll 8
    for (int reading = 0; reading < kMostReadings; ++reading) {
      if (reading == readings) break;
      store(&batch.numbers[reading][first], Words{} + parent.numbers[reading]);
    }
  } while ((first += kLanes) < end);
  batch.size = end;
}

void Expander::add_starts(const Pool& pool, size_t place, double worth, const Sink& sink) {
  starts_.worth = worth;
  const Partial partial = pool[place];
  const Puzzle& puzzle = pool.puzzle();
  puzzle.with_own_pieces(pool.scrambled(), [&](const auto& scrambled) {
    const auto cube = moved(scrambled, partial.moves());
    for (size_t choice = 0; choice < tables_.stage.frames.size(); ++choice) {
      const Symmetry frame = partial.frame.then(tables_.stage.frames[choice]);
      const Run run = last_run(partial.moves(), frame);
      if (!rules_.can_start_from(run)) continue;
      starts_.found.clear();
      tables_.choose(puzzle.as_read(frame(cube)), starts_);
      add_found({trails_.from_start(place, choice), {}, run}, sink);
    }
  });
}

void Expander::add_found(const Candidates::Source& source, const Sink& sink) {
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
      batch.parent_distance[place] = kNoParent;
    }
    batch.sources[batch.source_count++] = source;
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
        ++sample.children_at_goal;
        continue;
      }
      const Keys& of_parent = batch.sources[batch.source[place]].numbers;
      SieveTerms terms{batch.parent_distance[place]};
      for (size_t lookup = 0; lookup < tables_.stage.sieve.size(); ++lookup) {
        terms[lookup + 1] = static_cast<float>(batch.remoteness[lookup][place]) -
                            static_cast<float>(tables_.lookups[lookup].at(of_parent));
      }
      sample.children.push_back({terms, batch.rank[place]});
    }
  };
  add_children(parents, {}, record);
  return {.scored = finish(record).scored};
}

}  // namespace shortcube
