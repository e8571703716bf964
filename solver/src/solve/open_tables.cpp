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

const OpenTables::Near* OpenTables::near(ShortSearch::Goals goals, const Limits& limits) const {
  try {
    const std::lock_guard lock(mutex_);
    const auto [opened, is_new] = near_.try_emplace(goals, store, chain.puzzle(), goals);
    if (is_new) disk.read_like_the_others(opened->second.store.mappings());
    return &opened->second;
  } catch (const TableError& error) {
    limits.warn(error.what());
  } catch (const std::bad_alloc&) {
    limits.warn("there is no room for the short search's tables");
  }
  return nullptr;
}

}  // namespace shortcube
