#include "search/picker.hpp"

#include <bit>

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

void Picker::pick_starts(Stretch cubes, double worth, const Cutoffs& cutoffs, Pickings& pickings) {
  const Expander::Sink sink = sink_for(cutoffs, pickings);
  for (size_t place = cubes.first; place < cubes.end(); ++place) {
    expander_.add_starts(pool_, place, worth, sink);
  }
  pickings.work = expander_.finish(sink);
}

Work Picker::sample_children(std::span<const Node> parents, Sample& sample) {
  sample = {};
  return expander_.sample_children(parents, sample);
}

Work Picker::sample_starts(std::span<const size_t> places, double worth, Sample& sample) {
  sample = {};
  const Expander::Sink record = [&](const Candidates& batch) {
    const auto ranks = std::span(batch.rank).first(batch.size);
    sample.start_ranks.insert(sample.start_ranks.end(), ranks.begin(), ranks.end());
  };
  for (const size_t place : places) expander_.add_starts(pool_, place, worth, record);
  return expander_.finish(record);
}

Expander::Sink Picker::sink_for(const Cutoffs& cutoffs, Pickings& pickings) {
  pickings.nodes.clear();
  pickings.arrivals.clear();
  pickings.hashes.clear();
  return [this, &pickings, worst = cutoffs.rank](const Candidates& batch) {
    constexpr size_t kTogether = 64;
    for (size_t first = 0; first < batch.size; first += kTogether) {
      const size_t count = std::min(kTogether, batch.size - first);
      uint64_t wanted = 0;
      for (size_t lane = 0; lane < count; lane += kLanes) {
        wanted |= uint64_t{bits_of((load(&batch.rank[first + lane]) <= worst) |
                                   (load(&batch.any_remoteness[first + lane]) == 0))}
                  << lane;
      }
      wanted &= ~uint64_t{0} >> (kTogether - count);
      for (; wanted != 0; wanted &= wanted - 1) {
        pick(batch, first + std::countr_zero(wanted), pickings);
      }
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
  if (!tables_.stage.tuning.drops_repeats) return;
  // The distance stands in for all the other pieces.
  const auto distance = std::bit_cast<uint32_t>(batch.distance[place]);
  pickings.hashes.push_back(mixed(trails_.hash_of_effect(trail) + distance));
}

}  // namespace shortcube
