#include "solve/backend.hpp"

#include <map>
#include <mutex>
#include <new>

#include "solve/engine.hpp"
#include "solve/sizes.hpp"
#include "solve/table_sets.hpp"

namespace shortcube {
namespace {

MemoryError too_little_memory(const std::string& to_do, const Puzzle& puzzle,
                              size_t beside_tables) {
  const size_t megabytes = megabytes_of_tables(Size::of(puzzle).method()) + beside_tables;
  return MemoryError("too little memory: " + to_do + " needs about " + std::to_string(megabytes) +
                     " MB");
}

class Engines : public Backend {
 public:
  explicit Engines(const std::filesystem::path& folder)
      : folder_(folder), store_(folder, TableStore::Mode::kRead) {}

  void build_tables(const Puzzle& puzzle, size_t threads, const Progress& progress) const override {
    try {
      TableStore store(folder_, TableStore::Mode::kBuild, progress);
      const Method method = Size::of(puzzle).method();
      const std::vector<TableSet> sets = table_sets(method);
      Team(std::min(threads, sets.size())).for_each(sets.size(), [&](size_t set) {
        sets[set].open(store);
      });
    } catch (const std::bad_alloc&) {
      throw too_little_memory("making the " + puzzle.name() + "'s tables on one thread", puzzle,
                              Size::of(puzzle).megabytes_to_make);
    }
  }

  bool has_tables(const Puzzle& puzzle) const override {
    const Method method = Size::of(puzzle).method();
    try {
      for (const TableSet& set : table_sets(method)) {
        TableStore store(folder_, TableStore::Mode::kRead);
        set.open(store);
      }
      return true;
    } catch (const TableError&) {
      return false;
    }
  }

  void load(const Puzzle& puzzle) const override { engine_for(puzzle); }

  void search(const Problem& problem, Limits limits, size_t threads,
              const OnSolution& on_solution) const override {
    const Engine& engine = engine_for(*problem.puzzle);
    Team team(threads);
    limits.team = &team;
    try {
      problem.search([&](const auto&... task) { return engine.solve(task...); },
                     [&](const auto&... task) { return engine.connect(task...); }, limits,
                     on_solution);
    } catch (const std::bad_alloc&) {
      throw no_room_for(*problem.puzzle);
    } catch (const Engine::NothingFound&) {
      return;  // the caller has the answer that needs no tables
    }
  }

 private:
  static MemoryError no_room_for(const Puzzle& puzzle) {
    return too_little_memory("a " + puzzle.name(), puzzle, kLeastMemoryToSearch / 1'000'000);
  }

  const Engine& engine_for(const Puzzle& puzzle) const {
    const std::lock_guard lock(mutex_);
    try {
      if (!engines_.contains(puzzle.size)) {
        engines_.try_emplace(puzzle.size, Size::of(puzzle).method(), store_);
      }
    } catch (const std::bad_alloc&) {
      throw no_room_for(puzzle);
    }
    return engines_.at(puzzle.size);
  }

  std::filesystem::path folder_;
  TableStore store_;
  mutable std::mutex mutex_;
  mutable std::map<int, Engine> engines_;  // by size
};

}  // namespace

Backend* shortcube_new_backend(const std::filesystem::path& tables_folder) {
  return new Engines(tables_folder);
}

}  // namespace shortcube
