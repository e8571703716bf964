// What ends a method: a search that takes a pool of cubes all the way to solved.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "platform/clock.hpp"
#include "platform/team.hpp"
#include "search/goal.hpp"
#include "search/pool.hpp"
#include "tables/store.hpp"

namespace shortcube {

struct FinishBudget {
  uint64_t nodes;  // these two end the search once it has found something...
  Deadline deadline{};
  Deadline give_up{};  // ...and this one in any case
  Team* team = &Team::alone();
  // If set, it is asked after each finish, and any total under it is wanted, not only a better one.
  std::function<size_t()> total_to_beat{};
};

class Finisher {
 public:
  // Hears of each total that is wanted: the cube of the pool, and the moves that finish it.
  using OnFinish = std::function<void(const Partial&, const Moves&)>;

  struct Outcome {
    uint64_t nodes;
    bool exhausted;  // the pool is one cube, and its last finish is a shortest one
  };

  virtual ~Finisher() = default;
  virtual Outcome finish(const Pool& pool, const FinishBudget& budget,
                         const OnFinish& on_finish) const = 0;
};

struct FinisherRecipe {
  Goal goal;
  // The store must outlive the finisher.
  std::unique_ptr<const Finisher> (*load)(TableStore&);
  size_t table_megabytes;
  float nodes_per_width = 1;
  float node_nanoseconds = 1;
};

}  // namespace shortcube
