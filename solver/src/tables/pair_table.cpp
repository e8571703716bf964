#include "tables/pair_table.hpp"

#include <bit>

#include "tables/diffusion.hpp"

namespace shortcube {
namespace {

constexpr uint64_t kRecipeVersion = 1;
constexpr int kSweeps = 8;
constexpr int kStepsPerHalving = 7;

constexpr Coordinate kNothing{"nothing", [](const Cube&, Symmetry) { return 0U; }};

// Reads the logarithm off the float's bits, which no maths library can round another way.
uint8_t remoteness_of(float chance) {
  if (chance == 1) return 0;
  const uint32_t halvings = std::bit_cast<uint32_t>(1.0F) - std::bit_cast<uint32_t>(chance);
  return std::min(1 + ((halvings >> 16) * kStepsPerHalving >> 7), 255U);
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

  std::vector<uint8_t> entries(layout.size);
  for (uint32_t large_class = 0; large_class < large.class_count(); ++large_class) {
    const uint32_t first = large_class << layout.bits;
    for (uint32_t second = 0; second < small.size(); ++second) {
      entries[transposed ? layout.index(second, first) : layout.index(first, second)] =
          remoteness_of(diffusion.at(large_class, second));
    }
  }
  return entries;
}

}  // namespace

RemotenessTable::RemotenessTable(const Space& space, const Numbering& rows,
                                 const Numbering* columns, float damping, TableStore& store)
    : layout_(space.group, rows, columns),
      fingerprint_(rows.fingerprint()
                       .with(columns != nullptr ? columns->fingerprint().bits : 0)
                       .with(std::bit_cast<uint32_t>(damping))
                       .with(kSweeps)
                       .with(kStepsPerHalving)
                       .with(kRecipeVersion)) {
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
      rows.fingerprint().with(columns.fingerprint().bits).with(kRecipeVersion);
  const std::string name = space.name + "." + rows.name() + "+" + columns.name();
  entries_ = store.get<uint8_t>(name, fingerprint, make).data();
}

}  // namespace shortcube
