#include "tables/pair_table.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "tables/diffusion.hpp"

namespace shortcube {
namespace {

constexpr uint64_t kPairTableVersion = 1;
constexpr int kSweeps = 6;

constexpr Coordinate kNothing{"nothing", [](const Cube&, Symmetry) { return 0U; }};

// Reads the logarithm off the float's bits, which no maths library can round another way.
uint32_t halvings_in_128ths(float chance) {
  return (std::bit_cast<uint32_t>(1.0F) - std::bit_cast<uint32_t>(chance)) >> 16;
}

// The halvings that a byte must span: those of all but one in a hundred entries. A pair that no
// cube has, such as two readings of the same obliques, does not count.
uint32_t range_of(const Diffusion& diffusion, uint32_t rows, uint32_t columns) {
  Random random(0);
  std::vector<uint32_t> sample(10'000);
  for (uint32_t& halvings : sample) {
    const uint32_t row = random.below(rows);
    halvings = halvings_in_128ths(diffusion.at(row, random.below(columns)));
  }
  std::erase(sample, halvings_in_128ths(0));
  std::ranges::sort(sample);
  return std::max(sample.at(sample.size() * 99 / 100), 1U);
}

std::vector<uint8_t> remoteness_entries(const Space& space, const Numbering& rows,
                                        const Numbering& columns, const PairLayout& layout,
                                        float damping) {
  // Sweeping is quickest with short rows, whichever way round the table is stored.
  const bool transposed = rows.size() < columns.size();
  const Numbering& large = transposed ? columns : rows;
  const Numbering& small = transposed ? rows : columns;
  Diffusion diffusion(space, large, small);
  for (int sweep = 0; sweep < kSweeps; ++sweep) diffusion.average(damping);

  const uint32_t range = range_of(diffusion, large.class_count(), small.size());
  std::vector<uint8_t> bytes(halvings_in_128ths(0) + 1);  // 0 is kept for the goal
  for (uint32_t halvings = 1; halvings < bytes.size(); ++halvings) {
    bytes[halvings] = std::min(1 + halvings * 254 / range, 255U);
  }

  std::vector<uint8_t> entries(layout.size);
  for (uint32_t large_class = 0; large_class < large.class_count(); ++large_class) {
    const uint32_t first = large_class << layout.bits;
    for (uint32_t second = 0; second < small.size(); ++second) {
      entries[transposed ? layout.index(second, first) : layout.index(first, second)] =
          bytes[halvings_in_128ths(diffusion.at(large_class, second))];
    }
  }
  return entries;
}

}  // namespace

uint32_t PairLayout::checked_size(uint64_t rows, uint64_t columns) {
  if (rows * columns <= UINT32_MAX) return static_cast<uint32_t>(rows * columns);
  throw std::logic_error("a table of " + std::to_string(rows) + " by " + std::to_string(columns) +
                         " is too large to index");
}

RemotenessTable::RemotenessTable(const Space& space, const Numbering& rows,
                                 const Numbering* columns, float damping, TableStore& store)
    : layout_(space.group, rows, columns),
      fingerprint_(rows.fingerprint()
                       .with(columns != nullptr ? columns->fingerprint().bits : 0)
                       .with(std::bit_cast<uint32_t>(damping))
                       .with(kSweeps)
                       .with(kPairTableVersion)) {
  const Numbering second = columns != nullptr ? *columns : Numbering(space, kNothing, store);
  const auto make = [&] { return remoteness_entries(space, rows, second, layout_, damping); };
  const std::string name = space.name + "." + rows.name() + "+" + second.name();
  entries_ = store.get<uint8_t>(name, fingerprint_, make).data();
}

DistanceTable::DistanceTable(const Space& space, const Numbering& rows, const Numbering& columns,
                             TableStore& store)
    : layout_(space.group, rows, &columns) {
  const auto make = [&] {
    Diffusion diffusion(space, rows, columns);
    while (diffusion.halve_largest()) {
    }
    std::vector<uint8_t> entries(layout_.size / 2);
    for (uint32_t row = 0, index = 0; row < rows.class_count(); ++row) {
      for (uint32_t column = 0; column < columns.size(); ++column, ++index) {
        const uint32_t halvings = 127 - (std::bit_cast<uint32_t>(diffusion.at(row, column)) >> 23);
        entries[index / 2] |= std::min(halvings, 15U) << (index % 2 * 4);
      }
    }
    return entries;
  };
  const Fingerprint fingerprint =
      rows.fingerprint().with(columns.fingerprint().bits).with(kPairTableVersion);
  const std::string name = space.name + "." + rows.name() + "+" + columns.name();
  entries_ = store.get<uint8_t>(name, fingerprint, make).data();
}

}  // namespace shortcube
