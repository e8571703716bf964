#include "tables/diffusion.hpp"

#include <utility>

#include "platform/prefetch.hpp"

namespace shortcube {
namespace {

constexpr uint16_t kOne = std::bit_cast<uint32_t>(1.0F) >> 16;

}  // namespace

Diffusion::Diffusion(const Space& space, const Numbering& rows, const Numbering& columns)
    : rows_(rows),
      layout_(space.group, rows, &columns),
      move_count_(space.move_count()),
      values_(layout_.size) {
  for (int branch = 0; branch < move_count_; ++branch) {
    for (uint32_t column = 0; column < columns.size(); ++column) {
      moved_columns_.push_back(columns.child(column, branch));
    }
  }
  mark_goal(space, columns);
}

void Diffusion::mark_goal(const Space& space, const Numbering& columns) {
  const Moves moves = moves_in(space.moves & space.moves_after);
  std::vector<std::pair<uint32_t, uint32_t>> pending{{0, 0}};  // the solved cube's numbers
  while (!pending.empty()) {
    const auto [row, column] = pending.back();
    pending.pop_back();
    if (values_[layout_.index(row, column)] == kOne) continue;
    for (const uint32_t row_alias : rows_.aliases(row)) {
      for (const uint32_t column_alias : columns.aliases(column)) {
        values_[layout_.index(row_alias, column_alias)] = kOne;
      }
    }
    for (const Move move : moves) {
      const int branch = space.branch_of(move);
      pending.emplace_back(rows_.child(row, branch), columns.child(column, branch));
    }
  }
}

// Rows are rewritten in place, in order of distance from the goal, so that one sweep carries the
// value several moves further.
template <class Combine>
bool Diffusion::sweep(Combine combine, float factor) {
  const size_t length = layout_.row_length;
  const uint32_t code_mask = (1U << layout_.bits) - 1;
  const auto row_after = [&](uint32_t row_class, int branch) {
    return rows_.child(row_class << layout_.bits, branch % move_count_);
  };
  std::vector<float> combined(length);
  std::vector<uint32_t> turned_columns(length);
  uint32_t changes = 0;
  for (uint32_t row_class = 0; row_class < rows_.class_count(); ++row_class) {
    std::ranges::fill(combined, 0.0F);
    for (int branch = 0; branch < move_count_; ++branch) {
      const uint32_t neighbour = row_after(row_class, branch);
      const uint16_t* source = &values_[(neighbour >> layout_.bits) * length];
      const uint16_t* next = &values_[(row_after(row_class, branch + 1) >> layout_.bits) * length];
      const uint32_t* columns = &moved_columns_[branch * length];
      float* sums = combined.data();
      uint32_t* indexes = turned_columns.data();
      for (size_t column = 0; column < length; column += kLanes) {
        store(indexes + column, without_symmetry(load(columns + column), neighbour & code_mask));
      }
      for (size_t column = 0; column < length; column += kLanes) {
        prefetch_line(next + column);
        const auto values = reinterpret_cast<Floats>(gather(source, indexes + column) << 16);
        store(sums + column, combine(load(sums + column), values));
      }
    }
    uint16_t* row = &values_[row_class * length];
    for (size_t column = 0; column < length; ++column) {
      const uint16_t rounded = (std::bit_cast<uint32_t>(combined[column] * factor) + 0x8000) >> 16;
      const uint16_t value = row[column] == kOne ? kOne : rounded;
      changes |= value ^ row[column];
      row[column] = value;
    }
  }
  return changes != 0;
}

void Diffusion::average(float factor) {
  sweep([](Floats a, Floats b) { return a + b; }, factor / static_cast<float>(move_count_));
}

bool Diffusion::halve_largest() {
  return sweep([](Floats a, Floats b) { return larger(a, b); }, 0.5F);
}

}  // namespace shortcube
