// Lists the phase-1 solutions of given lengths that phase 2 may finish, for many cubes at once.
//
// This is a depth-first search, but nodes wait in a short queue for each depth and are expanded a
// queue at a time. Their trips to the tables, which take most of the time, then overlap.
//
//   moves left   a node's children come from
//   9            the set of near positions
//   8            its descents
//   7            nowhere: its tails end the solution
//   any other    the distance table
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "two_phase/family.hpp"
#include "two_phase/tables.hpp"

namespace shortcube {

class Phase1Search {
 public:
  static constexpr int kLongest = 24;  // no 3x3 needs more than 20
  static constexpr int kShortestForFamily = Descents::kFarthest + 2;

  // `on_solution` takes the `tag` that came with the cube. While `go_on` says no, nodes are
  // dropped.
  using OnSolution = std::function<void(uint32_t tag, Moves& moves)>;
  using GoOn = std::function<bool(size_t nodes_expanded)>;

  Phase1Search(const Phase1& tables, OnSolution on_solution, GoOn go_on);

  struct Lengths {
    int shortest;
    int longest;
    int in_both_phases;  // at most
  };
  // Some of the cube's solutions may not be heard of before finish(), and a few come twice.
  void add(const Cube3& cube, const Order& order, Lengths lengths, uint32_t tag);
  void finish();

  // A whole search, with nothing else added, for solutions that pass a family's filter. They have
  // at least kShortestForFamily moves, and begin with one of the branches that have a bit.
  void search_for_family(const Cube3& cube, int length, uint32_t first_branches,
                         const FamilyFilter& filter);

 private:
  using Position = Phase1Graph::Position;
  static constexpr int kMoveCount = Phase1Graph::kMoveCount;
  static constexpr size_t kQueueLength = 96;
  static constexpr size_t kQueueRoom = kQueueLength + kMoveCount;

  struct Node {
    Order order;
    __uint128_t path;  // five bits a move, the last one lowest: its branch plus one
    Position position;
    uint32_t tag;
    int limit;  // of phase 2
  };

  // It is expanded when it is full. The parent that fills it adds all its children.
  struct Queue {
    size_t size = 0;
    std::array<Node, kQueueRoom> nodes;
  };

  struct Start {
    Order order;
    Position position;  // keys, until the queue is full
    Lengths lengths;
    uint32_t tag;
  };

  // The tables hold representatives. This relates a position with one symmetry code to its own.
  struct View {
    OrderSymmetry to_representative;
    Tails::Ending and_back;
    std::array<uint8_t, kMoveCount> own_branch{};
    // The representative's branches that are allowed, by the path's last digit.
    std::array<uint32_t, kMoveCount + 1> branches_after{};
    uint32_t last_branches = 0;  // those that can enter the goal
  };

  void begin_starts();
  std::span<const Node> take(int left);
  uint32_t branches_of(const Node& node) const {
    return views_[node.position.code()].branches_after[node.path & 31];
  }
  void prefetch_children(std::span<const Node> nodes) const;
  void add_children(const Node& node, uint32_t branches, int left);
  void expand_if_full(int left);
  void expand(int left);
  template <class Locate, class Prefetch, class IsInReach>
  void expand_in_full(int left, Locate locate, Prefetch prefetch, IsInReach is_in_reach);
  void expand_by_distance(int left);
  void expand_into_descents();
  void expand_descents();
  template <bool kForFamily>
  void try_tails();
  void try_tail(const Node& node, uint32_t place);
  void report(__uint128_t path, uint32_t tag);

  const Phase1& tables_;
  const Phase1Graph& graph_;
  OnSolution on_solution_;
  GoOn go_on_;
  Moves moves_ = moves_in(kOuterTurns);
  std::array<Order, kMoveCount> turns_{};
  std::array<View, Phase1Graph::kCodes> views_;
  std::vector<Queue> queues_{kLongest + 1};  // by the number of moves left
  std::vector<Start> starts_;
  const FamilyFilter* family_filter_ = nullptr;
  Moves solution_;
};

}  // namespace shortcube
