// Lists every phase-1 solution of given lengths, for many cubes at once.
//
// This is a depth-first search, but nodes wait in a short queue for each depth and are expanded a
// queue at a time. Their trips to the tables, which take most of the time, then overlap.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "two_phase/tables.hpp"

namespace shortcube {

class Phase1Search {
 public:
  static constexpr int kLongest = 24;  // no 3x3 needs more than 20

  // `on_solution` takes the `tag` that came with the cube. While `go_on` says no, nodes are
  // dropped.
  using OnSolution = std::function<void(uint32_t tag, Moves& moves)>;
  using GoOn = std::function<bool(size_t nodes_expanded)>;

  Phase1Search(const Phase1& tables, OnSolution on_solution, GoOn go_on);

  // Some of the cube's solutions may not be heard of before finish().
  void add(const Cube3& cube, int shortest, int longest, uint32_t tag);
  void finish();

 private:
  static constexpr int kMoveCount = Descents::kMoveCount;
  static constexpr size_t kQueueLength = 32;

  struct Node {
    __uint128_t path;  // five bits a move, the last one lowest: its branch plus one
    Phase1::Position position;
    uint32_t tag;

    Node child(int branch, Phase1::Position next) const {
      return {path << 5 | (branch + 1), next, tag};
    }
  };

  struct Start {
    Phase1::Position position;  // keys, until the queue is full
    int shortest;
    int longest;
    uint32_t tag;
  };

  void begin_starts();
  void push(const Node& node, int left, int distance);
  void push_in_full(const Node& node, int left);
  void expand_descents(int left);
  void expand_in_full(int left);
  void report(const Node& node);

  const Phase1& tables_;
  OnSolution on_solution_;
  GoOn go_on_;
  Moves moves_ = moves_in(kOuterTurns);
  std::array<uint32_t, kMoveCount + 1> branches_after_{};  // by the path's last digit
  uint32_t last_branches_ = 0;                             // those that can enter phase 1's goal
  // By the number of moves left: nodes that try every move, and those that can only descend.
  std::array<std::vector<Node>, kLongest + 1> in_full_;
  std::array<std::vector<Node>, Descents::kFarthest + 1> descents_;
  std::vector<Start> starts_;
  Moves solution_;
};

}  // namespace shortcube
