#include "search/picker.hpp"

namespace shortcube {

Picker::Picker(const StageTables& tables, const Pool& pool, const Trails& trails,
               const RunRules& rules, Seen* seen)
    : tables_(tables),
      pool_(pool),
      trails_(trails),
      seen_(seen),
      expander_(tables, trails, rules, seen) {}

void Picker::pick_children(std::span<const Page> pages, const Cutoffs& cutoffs,
                           Pickings& pickings) {
  const Expander::Sink sink = sink_for(cutoffs, pickings);
  for (const Page page : pages) expander_.add_children(page, cutoffs, sink);
  pickings.work = expander_.finish(sink);
}

void Picker::pick_starts(Stretch cubes, double rarity, const Cutoffs& cutoffs, Pickings& pickings) {
  const Expander::Sink sink = sink_for(cutoffs, pickings);
  for (size_t place = cubes.first; place < cubes.end(); ++place) {
    expander_.add_starts(pool_, place, rarity, sink);
  }
  pickings.work = expander_.finish(sink);
}

Work Picker::sample_children(std::span<const Node> parents, Sample& sample) {
  sample = {};
  return expander_.sample_children(parents, sample);
}

Work Picker::sample_starts(std::span<const size_t> places, double rarity, Sample& sample) {
  sample = {};
  const Expander::Sink record = [&](const Candidates& batch) {
    const auto ranks = std::span(batch.rank).first(batch.size);
    sample.start_ranks.insert(sample.start_ranks.end(), ranks.begin(), ranks.end());
  };
  for (const size_t place : places) expander_.add_starts(pool_, place, rarity, record);
  return expander_.finish(record);
}

Expander::Sink Picker::sink_for(const Cutoffs& cutoffs, Pickings& pickings) {
  pickings.nodes.clear();
  pickings.arrivals.clear();
  return [this, &pickings, worst = cutoffs.rank](const Candidates& batch) {
    for (size_t first = 0; first < batch.size; first += kLanes) {
      uint32_t wanted =
          bits_of((load(&batch.rank[first]) <= worst) | (load(&batch.any_remoteness[first]) == 0));
      if (batch.size - first < kLanes) wanted &= (1U << (batch.size - first)) - 1;
      for (; wanted != 0; wanted &= wanted - 1)
        pick(batch, first + __builtin_ctz(wanted), pickings);
    }
  };
}

inline void Picker::pick(const Candidates& batch, size_t place, Pickings& pickings) {
  const bool at_goal = batch.any_remoteness[place] == 0;
  const Trail trail = batch.trail_at(place, trails_);
  if (at_goal) {
    pickings.arrivals.push_back(pool_.arrival(trails_.partial_of(trail)));
  } else if (seen_ != nullptr && !seen_->add(batch.hash_at(place, tables_.numberings.size()))) {
    return;
  }
  tables_.layout.write(
      pickings.nodes.emplace_back(), [&](size_t reading) { return batch.numbers[reading][place]; },
      batch.run_at(place, trails_), batch.distance[place], at_goal, trail);
}

}  // namespace shortcube
