#include "solve/open_tables.hpp"

#include <algorithm>
#include <new>

namespace shortcube {

bool is_intact(const TableStore& store, const Limits& limits, TableStore::Which which) {
  try {
    store.verify(which, which == TableStore::Which::kAll ? kNever : limits.deadline);
    return true;
  } catch (const TableError& error) {
    limits.warn(error.what());
    return false;
  }
}

OpenTables::OpenTables(const Method& method, const TableStore& folder)
    : store(folder.new_view()), chain(method, store), disk(store.mappings()) {}

template <class Set, class... Arguments>
const Set* OpenTables::opened(std::optional<Set>& set, const Limits& limits,
                              Arguments... arguments) const {
  try {
    const std::lock_guard lock(mutex_);
    if (!set)
      disk.read_like_the_others(set.emplace(store, chain.puzzle(), arguments...).store.mappings());
    return &*set;
  } catch (const TableError& error) {
    limits.warn(error.what());
  } catch (const std::bad_alloc&) {
    limits.warn("there is no room for the tables of a direct search");
  }
  return nullptr;
}

const OpenTables::Near* OpenTables::near(ShortSearch::Goals goals, const Limits& limits) const {
  return opened(goals == ShortSearch::Goals::kSolved ? near_solved_ : near_any_goal_, limits,
                goals);
}

const OpenTables::Subgroups* OpenTables::subgroups(const Limits& limits) const {
  return opened(subgroups_, limits);
}

}  // namespace shortcube
