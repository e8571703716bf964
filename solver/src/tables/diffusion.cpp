#include "tables/diffusion.hpp"

#include <algorithm>
#include <cstring>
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
      chunks_per_row_((columns.size() + kChunk - 1) / kChunk),
      chunks_(rows.class_count() * chunks_per_row_),
      picks_(size_t{1} << layout_.bits) {
  for (uint32_t code = 0; code < picks_.size(); ++code) {
    for (uint32_t column = 0; column < kChunk; ++column) {
      const uint32_t first_byte = without_symmetry(column, code) % kChunk * 2;
      picks_[code].values[column] = (first_byte + 1) << 8 | first_byte;
    }
  }
  for (int branch = 0; branch < move_count_; ++branch) {
    for (uint32_t column = 0; column < columns.size(); ++column) {
      const uint32_t moved = columns.child(column, branch);
      moved_columns_.push_back(moved / 2 * 2 * kLanes + moved % 2);
    }
  }
  mark_goal(space, columns);
  plan_batches();
}

uint16_t& Diffusion::value(uint32_t row_number, uint32_t column) {
  column = without_symmetry(column, row_number & ((1U << layout_.bits) - 1));
  const size_t chunk = (row_number >> layout_.bits) * chunks_per_row_ + column / kChunk;
  return chunks_[chunk].values[column % kChunk];
}

inline uint32_t Diffusion::neighbour(uint32_t row_class, int branch) const {
  return rows_.child(row_class << layout_.bits, branch);
}

void Diffusion::mark_goal(const Space& space, const Numbering& columns) {
  const Moves moves = moves_in(space.moves & space.moves_after);
  // The solved cube's numbers, in whichever view the columns read it.
  std::vector<std::pair<uint32_t, uint32_t>> pending;
  for (uint32_t code = 0; code < space.group.spatial_size(); ++code) pending.emplace_back(0, code);
  while (!pending.empty()) {
    const auto [row, column] = pending.back();
    pending.pop_back();
    if (value(row, column) == kOne) continue;
    for (const uint32_t row_alias : rows_.aliases(row)) {
      for (const uint32_t column_alias : columns.aliases(column)) {
        value(row_alias, column_alias) = kOne;
      }
    }
    for (const Move move : moves) {
      const int branch = space.branch_of(move);
      pending.emplace_back(rows_.child(row, branch), columns.child(column, branch));
    }
  }
}

// Rows are rewritten in place, in order of distance from the goal, so that one sweep carries the
// value several moves further. A row joins the first batch with room that follows those of all its
// earlier neighbours, so the result is that of one row at a time, whatever the number of lanes.
void Diffusion::plan_batches() {
  std::vector<size_t> batch_of;
  std::vector<int> filled;
  size_t first_open = 0;
  for (uint32_t row_class = 0; row_class < rows_.class_count(); ++row_class) {
    while (first_open < filled.size() && filled[first_open] == kLanes) ++first_open;
    size_t batch = first_open;
    for (int branch = 0; branch < move_count_; ++branch) {
      const uint32_t other = neighbour(row_class, branch) >> layout_.bits;
      if (other < row_class) batch = std::max(batch, batch_of[other] + 1);
    }
    while (batch < filled.size() && filled[batch] == kLanes) ++batch;
    if (batch == filled.size()) {
      batches_.emplace_back().fill(row_class);  // spare lanes repeat its work
      filled.push_back(0);
    }
    batches_[batch][filled[batch]++] = row_class;
    batch_of.push_back(batch);
  }
}

// Each vector of `pairs` gets two columns of the rows that the branch leads to, a row in a lane.
void Diffusion::lay_out_neighbours(const Batch& batch, int branch, Words* pairs) const {
  struct Source {
    const Chunk* row;
    const Chunk* picks;
    size_t exchanged;  // a symmetry that does not fit in a chunk exchanges two
    const Chunk* next_row;
  };
  std::array<Source, kLanes> sources;
  for (int lane = 0; lane < kLanes; ++lane) {
    const uint32_t number = neighbour(batch[lane], branch);
    const uint32_t next = neighbour(batch[lane], (branch + 1) % move_count_);
    const size_t code = number % picks_.size();
    sources[lane] = {row(number >> layout_.bits), &picks_[code], code / kChunk,
                     row(next >> layout_.bits)};
  }
  const auto bytes = [](const Chunk* chunk) { return reinterpret_cast<const uint8_t*>(chunk); };
  for (size_t chunk = 0, chunks = chunks_per_row_; chunk < chunks; ++chunk) {
    alignas(Chunk) std::array<std::array<uint8_t, sizeof(Chunk)>, kLanes> turned;
#pragma GCC unroll 8
    for (int lane = 0; lane < kLanes; ++lane) {
      const Source& source = sources[lane];
      prefetch_line(source.next_row + chunk);
      pick_bytes(bytes(source.row + (chunk ^ source.exchanged)), bytes(source.picks),
                 turned[lane].data());
    }
    for (size_t byte = 0; byte < sizeof(Chunk); byte += sizeof(Words)) {
      std::array<Words, kLanes> square;
#pragma GCC unroll 8
      for (int lane = 0; lane < kLanes; ++lane) {
        square[lane] = reinterpret_cast<Words>(load(&turned[lane][byte]));
      }
      transpose(square);
#pragma GCC unroll 8
      for (const Words pair : square) *pairs++ = pair;
    }
  }
}

bool Diffusion::write_rows(const Batch& batch, const Floats* columns, float factor) {
  uint32_t changes = 0;
  for (uint32_t column = 0; column < layout_.row_length; ++column) {
    const Words rounded = (reinterpret_cast<Words>(columns[column] * factor) + 0x8000) >> 16;
    Chunk* in_first_row = &chunks_[column / kChunk];
#pragma GCC unroll 8
    for (int lane = 0; lane < kLanes; ++lane) {
      uint16_t& old = in_first_row[batch[lane] * chunks_per_row_].values[column % kChunk];
      const uint16_t fresh = old == kOne ? kOne : rounded[lane];
      changes |= fresh ^ std::exchange(old, fresh);
    }
  }
  return changes != 0;
}

template <class Combine>
bool Diffusion::sweep(Combine combine, float factor) {
  const size_t length = layout_.row_length;
  std::vector<Words> pairs(chunks_per_row_ * kChunk / 2 + 1);  // an odd column is read two bytes on
  std::vector<Floats> combined(length);
  const auto* laid_out = reinterpret_cast<const uint16_t*>(pairs.data());
  bool changed = false;
  for (const Batch& batch : batches_) {
    std::ranges::fill(combined, Floats{});
    for (int branch = 0; branch < move_count_; ++branch) {
      lay_out_neighbours(batch, branch, pairs.data());
      const uint32_t* places = &moved_columns_[branch * length];
#pragma GCC unroll 4
      for (Floats& sum : combined) {
        sum = combine(sum, reinterpret_cast<Floats>(load(laid_out + *places++) << 16));
      }
    }
    changed |= write_rows(batch, combined.data(), factor);
  }
  return changed;
}

void Diffusion::average(float factor) {
  sweep([](Floats a, Floats b) { return a + b; }, factor / static_cast<float>(move_count_));
}

bool Diffusion::halve_largest() {
  return sweep([](Floats a, Floats b) { return larger(a, b); }, 0.5F);
}

}  // namespace shortcube
