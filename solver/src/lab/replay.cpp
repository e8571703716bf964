#include "lab/replay.hpp"

#include <algorithm>
#include <utility>

namespace shortcube::lab {
namespace {

// Whole buckets are kept, since their nodes share cache lines.
constexpr size_t kBucketsPerKept = 7;
constexpr size_t kBytesInLine = 64;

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

void Replay::add(int length, const Node& node) {
  if (!node.is_at_goal() && tables_.bucket_of(node) % kBucketsPerKept == 0) {
    levels_[length].push_back(node);
  }
}

double Replay::seconds_for(const Work& work) {
  constexpr size_t kMostListed = 1 << 22;
  const double scored_each = static_cast<double>(work.scored) / static_cast<double>(work.parents);
  double seconds = 0;
  size_t parents = 0;
  Addresses addresses;
  for (auto& [length, nodes] : levels_) {
    std::ranges::stable_sort(nodes, {}, [&](const Node& node) { return tables_.bucket_of(node); });
    for (const Node& node : nodes) {
      const auto scored_before = static_cast<size_t>(scored_each * static_cast<double>(parents++));
      list_reads(node,
                 static_cast<size_t>(scored_each * static_cast<double>(parents)) - scored_before,
                 addresses);
      if (addresses.size() < kMostListed && &node != &nodes.back()) continue;
      seconds += seconds_to_read(addresses);
      addresses.clear();
    }
  }
  return seconds * static_cast<double>(work.parents) /
         static_cast<double>(std::max<size_t>(parents, 1));
}

// The children that the sieve likes best stand in for those that passed it.
void Replay::list_reads(const Node& parent, size_t scored, Addresses& addresses) const {
  const Keys numbers = tables_.layout.numbers_of(parent);
  const size_t row_bytes = tables_.stage.space.move_count() * sizeof(uint32_t);
  for (size_t reading = 0; reading < tables_.numberings.size(); ++reading) {
    const auto* row =
        reinterpret_cast<const uint8_t*>(tables_.numberings[reading].row_of(numbers[reading]));
    for (size_t byte = 0; byte < row_bytes; byte += kBytesInLine) addresses.push_back(row + byte);
  }

  const auto list = [&](const BoundLookup& lookup, const Keys& child) {
    addresses.push_back(
        lookup.table.address_of(lookup.table.index(child[lookup.row], child[lookup.column])));
    return *addresses.back();
  };
  const std::span<const BoundLookup> lookups = tables_.lookups;
  std::vector<std::pair<int, Keys>> children;
  for (uint64_t rest = rules_.branches_after(parent.run()); rest != 0; rest &= rest - 1) {
    auto& [sum, child] = children.emplace_back();
    for (size_t reading = 0; reading < tables_.numberings.size(); ++reading) {
      child[reading] = tables_.numberings[reading].child(numbers[reading], __builtin_ctzll(rest));
    }
    for (const BoundLookup& lookup : lookups.first(tables_.stage.sieve.size()))
      sum += list(lookup, child);
  }
  std::ranges::sort(children);
  children.resize(std::min(children.size(), scored));
  for (const auto& [sum, child] : children) {
    for (const BoundLookup& lookup : lookups.subspan(tables_.stage.sieve.size()))
      list(lookup, child);
  }
}

}  // namespace shortcube::lab
