#include "search/expander.hpp"

#include "search/level.hpp"

namespace shortcube {

Expander::Expander(const StageTables& tables, const NodeFormat& format, MoveSet metric)
    : tables_(tables),
      format_(format),
      rules_(tables.stage.space, metric),
      readings_(static_cast<int>(tables.numberings.size())),
      lane_count_(tables.stage.space.lane_count()),
      still_lane_(tables.stage.space.move_count()),
      starts_{tables.stage.readings, tables.shortlist, {}} {
  for (const Move move : moves_in(tables.stage.moves_at_goal)) {
    lanes_at_goal_ |= uint64_t{1} << tables.stage.space.lane_of(move);
  }
}

uint64_t Expander::lanes_after(const Node& node) const {
  if (!format_.has_room(node.trail)) return 0;
  const uint64_t lanes = rules_.lanes_after(node.run());
  return node.is_at_goal() ? lanes & lanes_at_goal_ : lanes;
}

void Expander::find_children(const Keys& numbers) {
  for (int reading = 0; reading < readings_; ++reading) {
    children_[reading] =
        tables_.numberings[reading].children(numbers[reading], scratch_[reading].data());
  }
}

// The hottest loop. The lane that stands still gives the parent's own look-ups for nothing.
uint64_t Expander::sift(const Node& node, const Cutoffs& cutoffs) const {
  if (cutoffs.sieve == Cutoffs::kKeepAll) return ~uint64_t{0};
  std::array<Floats, kMostLanes / kLanes> sums;
  const size_t vectors = lane_count_ / kLanes;
  for (size_t lookup = 0; lookup < tables_.stage.sieve.size(); ++lookup) {
    const auto [table, row, column] = tables_.lookups[lookup];
    const uint32_t* rows = children_[row];
    const uint32_t* columns = children_[column];
    const float weight = cutoffs.weights[lookup + 1];
    for (size_t vector = 0; vector < vectors; ++vector) {
      const Words index =
          table.index(load(rows + vector * kLanes), load(columns + vector * kLanes));
      const Floats term = to_floats(table.at(index)) * weight;
      sums[vector] = lookup == 0 ? term : sums[vector] + term;
    }
  }
  const float limit = cutoffs.sieve - cutoffs.weights[0] * node.distance() +
                      sums[still_lane_ / kLanes][still_lane_ % kLanes];
  uint64_t passed = 0;
  for (size_t vector = 0; vector < vectors; ++vector) {
    passed |= uint64_t{bits_of(sums[vector] <= limit)} << (vector * kLanes);
  }
  return passed;
}

void Expander::add_lanes(const Node& node, uint64_t lanes) {
  Candidates& batch = *batch_;
  size_t place = batch.size;
  for (; lanes != 0; lanes &= lanes - 1, ++place) {
    const int lane = __builtin_ctzll(lanes);
    for (int reading = 0; reading < readings_; ++reading) {
      batch.numbers[reading][place] = children_[reading][lane];
    }
    batch.parent_distance[place] = node.distance();
    batch.trail[place] = format_.extended(node.trail, lane);
    batch.run[place] = node.run().then(format_.move_in(lane));
  }
  batch.size = place;
}

void Expander::add_children(std::span<const Node> parents, const Cutoffs& cutoffs,
                            const Sink& sink) {
  constexpr size_t kAhead = 6;
  std::array<Keys, kPageNodes> numbers;
  for (size_t next = 0; next < parents.size() + kAhead; ++next) {
    if (next < parents.size()) {
      numbers[next] = format_.numbers_of(parents[next]);
      for (int reading = 0; reading < readings_; ++reading) {
        tables_.numberings[reading].prefetch_children(numbers[next][reading]);
      }
    }
    if (next < kAhead) continue;
    const Node& node = parents[next - kAhead];
    const uint64_t lanes = lanes_after(node);
    children_seen_ += __builtin_popcountll(lanes);
    find_children(numbers[next - kAhead]);
    add_lanes(node, lanes & sift(node, cutoffs));
    if (batch_->size >= Candidates::kEnough) flush(sink);
  }
}

void Expander::add_starts(const Pool& pool, const Partial& partial, const Sink& sink) {
  const Cube cube = pool.cube_after(partial);
  for (const Symmetry turn : tables_.stage.frames) {
    const Symmetry frame = partial.frame.then(turn);
    const Run run = last_run(partial.moves(), frame);
    if (!rules_.can_start_from(run)) continue;
    starts_.found.clear();
    tables_.stage.choose(frame(cube), starts_);
    const Trail trail = format_.trail_from(&partial - pool.all().data(), frame);
    for (const Keys& keys : starts_.found) {
      Candidates& batch = *batch_;
      for (int reading = 0; reading < readings_; ++reading) {
        batch.numbers[reading][batch.size] = keys[reading];
        tables_.numberings[reading].prefetch_number_of(keys[reading]);
      }
      batch.parent_distance[batch.size] = Candidates::kNoParent;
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
  sink(*batch_);
  candidates_scored_ += batch_->size;
  batch_->size = 0;
}

void Expander::sample_children(std::span<const Node> parents, std::vector<Sample::Child>& sampled) {
  std::vector<SieveTerms> of_parent;  // for each child in the batch
  const Sink record = [&](const Candidates& batch) {
    for (size_t place = 0; place < batch.size; ++place) {
      SieveTerms terms = of_parent[place];
      for (size_t lookup = 0; lookup < tables_.stage.sieve.size(); ++lookup) {
        terms[lookup + 1] = static_cast<float>(batch.remoteness[lookup][place]) - terms[lookup + 1];
      }
      sampled.push_back({terms, batch.rank[place]});
    }
    of_parent.clear();
  };
  for (const Node& node : parents) {
    const Keys numbers = format_.numbers_of(node);
    SieveTerms terms{node.distance()};
    for (size_t lookup = 0; lookup < tables_.stage.sieve.size(); ++lookup) {
      terms[lookup + 1] = tables_.lookups[lookup].at(numbers);
    }
    find_children(numbers);
    add_lanes(node, lanes_after(node));
    of_parent.resize(batch_->size, terms);
    if (batch_->size >= Candidates::kEnough) flush(record);
  }
  flush(record);
}

}  // namespace shortcube
