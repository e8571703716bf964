#include "lab/replay.hpp"

#include <algorithm>

namespace shortcube::lab {
namespace {

// Whole buckets are kept, since their nodes share cache lines.
constexpr size_t kBucketsPerKept = 7;

double seconds_to_read(std::span<const uint8_t* const> addresses) {
  constexpr size_t kAhead = 64;
  const double started = now();
  for (size_t place = kAhead; place < addresses.size(); ++place) {
    prefetch_line(addresses[place]);
    [[maybe_unused]] const uint8_t entry =
        *static_cast<const volatile uint8_t*>(addresses[place - kAhead]);
  }
  return now() - started;
}

}  // namespace

Replay::Replay(const Puzzle& puzzle, const StageTables& tables, MoveSet metric)
    : tables_(tables), rules_(puzzle, tables.stage.space, metric) {}

void Replay::add(const LevelReport& level) {
  for (const Page page : level.nodes) {
    const size_t bucket = tables_.bucket_of(page.front());
    if (bucket % kBucketsPerKept != 0) continue;
    std::vector<Node>& kept = kept_[{level.length, bucket}];
    kept.insert(kept.end(), page.begin(), page.end());
  }
}

double Replay::seconds_for(const Work& work) const {
  if (work.parents == 0) return 0;
  constexpr size_t kMostListed = 1 << 22;
  const double scored_each = static_cast<double>(work.scored) / static_cast<double>(work.parents);
  double seconds = 0;
  size_t parents = 0;
  Addresses addresses;
  for (const auto& [place, nodes] : kept_) {
    for (const Node& node : nodes) {
      const auto scored_before = static_cast<size_t>(scored_each * static_cast<double>(parents++));
      list_reads(node,
                 static_cast<size_t>(scored_each * static_cast<double>(parents)) - scored_before,
                 addresses);
      if (addresses.size() < kMostListed) continue;
      seconds += seconds_to_read(addresses);
      addresses.clear();
    }
  }
  seconds += seconds_to_read(addresses);
  return seconds * static_cast<double>(work.parents) /
         static_cast<double>(std::max<size_t>(parents, 1));
}

// The children that the sieve likes best stand in for those that passed it.
void Replay::list_reads(const Node& parent, size_t scored, Addresses& addresses) const {
  const Keys numbers = tables_.layout.numbers_of(parent);
  const auto list = [&](const void* address) {
    addresses.push_back(static_cast<const uint8_t*>(address));
  };
  const size_t readings = tables_.numberings.size();
  for (size_t reading = 0; reading < readings; ++reading) {
    if (!tables_.is_sifted[reading]) continue;
    const uint32_t* row = tables_.numberings[reading].row_of(numbers[reading]);
    for (int branch = 0; branch < tables_.stage.space.move_count(); branch += kNumbersInLine) {
      list(row + branch);
    }
  }

  const std::vector<Child> children = children_of(parent);
  for (size_t index = 0; index < tables_.lookups.size(); ++index) {
    const BoundLookup& lookup = tables_.lookups[index];
    const bool in_sieve = index < tables_.of_children.size();
    const bool has_row = in_sieve && tables_.of_children[index];
    if (has_row) list(tables_.of_children[index]->row_of(numbers[lookup.row]));
    const size_t count = in_sieve && !has_row ? children.size() : std::min(scored, children.size());
    for (const Child& child : std::span(children).first(count)) {
      list(lookup.table.address_of(lookup.index_of(child.numbers)));
    }
  }

  for (const Child& child : std::span(children).first(std::min(scored, children.size()))) {
    for (size_t reading = 0; reading < readings; ++reading) {
      if (tables_.is_sifted[reading]) continue;
      list(tables_.numberings[reading].child_of_class(numbers[reading], child.branch));
    }
  }
}

std::vector<Replay::Child> Replay::children_of(const Node& parent) const {
  std::vector<Child> children;
  for (int branch = 0; branch < tables_.stage.space.move_count(); ++branch) {
    if (!rules_.branches_after(parent.run()).has(branch)) continue;
    Child child{.branch = branch};
    for (size_t reading = 0; reading < tables_.numberings.size(); ++reading) {
      child.numbers[reading] = tables_.numberings[reading].child(
          tables_.layout.number_of(parent, reading), child.branch);
    }
    for (const BoundLookup& lookup : std::span(tables_.lookups).first(tables_.stage.sieve.size())) {
      child.remoteness += lookup.at(child.numbers);
    }
    children.push_back(child);
  }
  std::ranges::sort(children, {}, &Child::remoteness);
  return children;
}

}  // namespace shortcube::lab
