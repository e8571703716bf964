#include "two_phase/tables.hpp"

namespace shortcube {
namespace {

// The order of `kCount` pieces of `kSize` slots each, from piece `kFirst` on.
template <int kSize, int kFirst, int kCount>
uint32_t order_of(const Slots& slots) {
  uint32_t key = 0;
  for (int piece = kFirst; piece < kFirst + kCount; ++piece) {
    key = key << 4 | slots[piece * kSize] / kSize;
  }
  return key;
}

constexpr auto kCornerOrder = order_of<3, 0, 8>;
constexpr auto kEdgeOrder = order_of<2, 0, kFirstSliceEdge>;
constexpr auto kSliceOrder = order_of<2, kFirstSliceEdge, 4>;

template <Kind kKind, uint32_t (*kRead)(const Slots&)>
uint32_t key_of(const Cube& cube, Symmetry /*view*/) {
  return kRead(cube[kKind]);
}

}  // namespace

Phase2::Phase2(TableStore& store)
    : space_{"phase2", kPhase2Moves, 0, {kUD, 4}},
      moves_(moves_in(kPhase2Moves)),
      corners_(space_, {"corners", key_of<kCorners, kCornerOrder>}, store),  // 40,320 values
      edges_(space_, {"edges", key_of<kHalves, kEdgeOrder>}, store),         // 40,320
      slice_(space_, {"slice", key_of<kHalves, kSliceOrder>}, store),        // 24
      corner_distances_(space_, corners_, slice_, store),
      edge_distances_(space_, edges_, slice_, store) {}

bool Phase2::solve(const Cube3& cube, int limit, Moves& moves, uint64_t& nodes) const {
  Position position{corners_.number_of(kCornerOrder(cube.corners)), 0,
                    slice_.number_of(kSliceOrder(cube.halves))};
  int length = corner_distances_.at(position.corners, position.slice);
  if (length > limit) return false;
  position.edges = edges_.number_of(kEdgeOrder(cube.halves));
  length = std::max(length, edge_distances_.at(position.edges, position.slice));
  uint64_t own_nodes = 0;
  while (length <= limit && !search(position, length, moves, moves.size(), own_nodes)) ++length;
  nodes += own_nodes;
  return length <= limit;
}

bool Phase2::search(Position position, int left, Moves& moves, size_t first,
                    uint64_t& nodes) const {
  if (left == 0) return true;
  if (++nodes > kMostNodes) return false;
  for (int branch = 0; branch < static_cast<int>(moves_.size()); ++branch) {
    if (moves.size() > first && !may_follow(moves.back(), moves_[branch])) continue;
    const Position next{corners_.child(position.corners, branch),
                        edges_.child(position.edges, branch), slice_.child(position.slice, branch)};
    if (corner_distances_.at(next.corners, next.slice) >= left) continue;
    if (edge_distances_.at(next.edges, next.slice) >= left) continue;
    moves.push_back(moves_[branch]);
    if (search(next, left - 1, moves, first, nodes)) return true;
    moves.pop_back();
  }
  return false;
}

}  // namespace shortcube
