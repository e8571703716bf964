// One size's tables while it is being solved, each set opened when table_sets.hpp says.
#pragma once

#include <map>
#include <mutex>

#include "direct/short_search.hpp"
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

  // Throws TableError unless the method's own are there.
  OpenTables(const Method& method, const TableStore& folder);

  // Null, after a warning, if its tables cannot be opened.
  const Near* near(ShortSearch::Goals goals, const Limits& limits) const;

  TableStore store;  // the chain's
  Chain chain;
  Disk disk;

 private:
  mutable std::mutex mutex_;
  mutable std::map<ShortSearch::Goals, Near> near_;
};

}  // namespace shortcube
