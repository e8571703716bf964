// One size's tables while it is being solved, each set opened when table_sets.hpp says.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "platform/disk.hpp"
#include "search/chain.hpp"
#include "solve/table_sets.hpp"

namespace shortcube {

// False, after a warning that names the file, if one of the store's tables is damaged.
bool is_intact(const TableStore& store, const Limits& limits,
               TableStore::Which which = TableStore::Which::kAll);

// A set of tables, and what reads them.
template <class Reader>
struct Opened {
  const TableStore* store;
  const Reader* reader;
};

class OpenTables {
 public:
  // Throws TableError unless those that are always needed are there.
  OpenTables(const Method& method, const TableStore& folder);

  // Nothing, after a warning, if the set cannot be opened. `Reader` is what its row makes.
  template <class Reader>
  std::optional<Opened<Reader>> open(Need need, const Limits& limits) const {
    const Set* set = opened(need, limits);
    if (set == nullptr) return std::nullopt;
    return Opened<Reader>{&set->store, std::any_cast<std::shared_ptr<Reader>>(set->reader).get()};
  }

  TableStore store;  // the chain's
  Chain chain;
  Disk disk;

 private:
  struct Set {
    Set(const TableStore& folder, const TableSet& row)
        : store(folder.new_view()), reader(row.open(store)) {}

    TableStore store;
    std::any reader;
  };

  const Set* opened(Need need, const Limits& limits) const;

  Method method_;
  mutable std::mutex mutex_;
  mutable std::map<Need, Set> sets_;
};

}  // namespace shortcube
