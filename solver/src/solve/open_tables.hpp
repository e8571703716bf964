// One size's tables while it is being solved, each set opened when table_sets.hpp says.
#pragma once

#include <mutex>
#include <optional>

#include "direct/short_search.hpp"
#include "endgame/subgroups.hpp"
#include "platform/disk.hpp"
#include "search/chain.hpp"

namespace shortcube {

// False, after a warning that names the file, if one of the store's tables is damaged.
bool is_intact(const TableStore& store, const Limits& limits,
               TableStore::Which which = TableStore::Which::kAll);

class OpenTables {
 public:
  struct Near {
    Near(const TableStore& folder, const Puzzle& puzzle, ShortSearch::Goals goals)
        : store(folder.new_view()), search(store, puzzle, goals) {}

    TableStore store;
    ShortSearch search;
  };

  struct Subgroups {
    Subgroups(const TableStore& folder, const Puzzle& puzzle)
        : store(folder.new_view()), tables(subgroup_tables(puzzle, store)) {}

    TableStore store;
    std::vector<SubgroupTables> tables;
  };

  // Throws TableError unless the method's own are there.
  OpenTables(const Method& method, const TableStore& folder);

  // Each is null, after a warning, if its tables cannot be opened.
  const Near* near(ShortSearch::Goals goals, const Limits& limits) const;
  const Subgroups* subgroups(const Limits& limits) const;

  TableStore store;  // the chain's
  Chain chain;
  Disk disk;

 private:
  template <class Set, class... Arguments>
  const Set* opened(std::optional<Set>& set, const Limits& limits, Arguments... arguments) const;

  mutable std::mutex mutex_;
  mutable std::optional<Near> near_solved_;
  mutable std::optional<Near> near_any_goal_;
  mutable std::optional<Subgroups> subgroups_;
};

}  // namespace shortcube
