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
    : store(folder.new_view()), chain(method, store), disk(store.mappings()), method_(method) {}

const OpenTables::Set* OpenTables::opened(Need need, const Limits& limits) const {
  try {
    const std::lock_guard lock(mutex_);
    if (!sets_.contains(need)) {
      const std::vector<TableSet> rows = table_sets(method_);
      sets_.try_emplace(need, store, *std::ranges::find(rows, need, &TableSet::need));
      disk.read_like_the_others(sets_.at(need).store.mappings());
    }
    return &sets_.at(need);
  } catch (const TableError& error) {
    limits.warn(error.what());
  } catch (const std::bad_alloc&) {
    limits.warn("there is no room for the tables of a direct search");
  }
  return nullptr;
}

}  // namespace shortcube
