#include "search/picker.hpp"

#include <bit>

namespace shortcube {

Picker::Picker(const StageTables& tables, const Pool& pool, const RunRules& rules, Seen* seen)
    : tables_(tables),
      moves_(moves_in(tables.stage.space.moves)),
      seen_(seen),
      expander_(tables, pool, rules, seen) {}

void Picker::pick_children(std::span<const Page> pages, const Cutoffs& cutoffs,
                           Pickings& pickings) {
  const Expander::Sink sink = sink_for(cutoffs, pickings);
  for (const Page page : pages) expander_.add_children(page, cutoffs, sink);
  pickings.work = expander_.finish(sink);
}

void Picker::pick_starts(Stretch cubes, double worth, const Cutoffs& cutoffs, Pickings& pickings) {
  const Expander::Sink sink = sink_for(cutoffs, pickings);
  expander_.add_starts(cubes, worth, sink);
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
  for (const size_t place : places) expander_.add_starts({place, 1}, worth, record);
  return expander_.finish(record);
}

Expander::Sink Picker::sink_for(const Cutoffs& cutoffs, Pickings& pickings) {
  pickings.nodes.clear();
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
  const size_t readings = tables_.numberings.size();
  if (!at_goal && seen_ != nullptr && !seen_->add(batch.hash_at(place, readings))) return;
  const Candidates::Source& source = batch.sources[batch.source[place]];
  const Link link{source.from, batch.branch[place]};
  tables_.layout.write(
      pickings.nodes.emplace_back(), [&](size_t reading) { return batch.numbers[reading][place]; },
      batch.are_starts ? source.run : source.run.then(moves_[link.branch]), batch.distance[place],
      at_goal, link, source.trails);
}

}  // namespace shortcube
