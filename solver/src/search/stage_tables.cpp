#include "search/stage_tables.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace shortcube {
namespace {

Stage checked(Stage stage) {
  const auto require = [&](bool holds, const std::string& otherwise) {
    if (!holds) throw std::logic_error(stage.space.name + " has " + otherwise);
  };
  const auto require_count = [&](size_t count, size_t most, const std::string& what) {
    require(count >= 1 && count <= most,
            std::to_string(count) + ' ' + what + ", not from 1 to " + std::to_string(most));
  };
  require_count(stage.readings.size(), kMostReadings, "readings");
  require_count(stage.sieve.size(), kMostSieveLookups, "look-ups in its sieve");
  require_count(stage.lookup_count(), kMostLookups, "look-ups");
  require_count(stage.frames.size(), stage.omens ? Promise::kMostFrames : kSymmetries, "frames");
  require_count(stage.space.move_count(), kMoves, "moves");
  require((stage.moves_at_goal & ~stage.space.moves) == 0,
          "moves at its goal that are not its own");
  const auto is_read = [&](Lookup lookup) {
    return lookup.row >= 0 && lookup.column >= Lookup::kAlone &&
           std::max(lookup.row, lookup.column) < std::ssize(stage.readings);
  };
  require(std::ranges::all_of(stage.sieve, is_read) && std::ranges::all_of(stage.lookups, is_read),
          "a look-up of a reading that it lacks");
  require(stage.weights.fingerprint == stage.fingerprint().bits,
          "no weights for its look-ups, damping and setback: run `shortcube bench --fit`");
  return stage;
}

std::vector<Numbering> numberings_of(const Stage& stage, TableStore& store) {
  std::vector<Numbering> numberings;
  numberings.reserve(stage.readings.size());
  for (const Reading& reading : stage.readings) {
    numberings.emplace_back(stage.space, reading.coordinate, store);
  }
  return numberings;
}

std::vector<uint32_t> sizes_of(const std::vector<Numbering>& numberings) {
  std::vector<uint32_t> sizes(numberings.size());
  std::ranges::transform(numberings, sizes.begin(), &Numbering::size);
  return sizes;
}

}  // namespace

StageTables::StageTables(Stage description, TableStore& store)
    : stage(checked(std::move(description))),
      numberings(numberings_of(stage, store)),
      layout(sizes_of(numberings)) {
  for (const auto* list : {&stage.sieve, &stage.lookups}) {
    for (const auto [row, column] : *list) {
      const bool alone = column == Lookup::kAlone;
      const RemotenessTable table(stage.space, numberings[row],
                                  alone ? nullptr : &numberings[column], stage.tuning.damping,
                                  store);
      lookups.push_back({table, row, alone ? row : column});
      if (list != &stage.sieve) continue;
      auto& rows = of_children.emplace_back();
      if (alone) rows.emplace(stage.space, numberings[row], table, store);
      if (!alone) is_sifted[row] = is_sifted[column] = true;
    }
  }
  if (stage.omens) promise.emplace(stage, store);
  const Choose as_it_is = [](const Cube7& cube, Starts& starts) { starts.add(cube); };
  choose = stage.make_chooser ? stage.make_chooser(*this, store) : as_it_is;
}

}  // namespace shortcube
