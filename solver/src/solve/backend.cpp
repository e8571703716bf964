#include "solve/backend.hpp"

#include <map>
#include <mutex>
#include <new>

#include "solve/engine.hpp"
#include "solve/methods.hpp"
#include "solve/target.hpp"

namespace shortcube {
namespace {

MemoryError too_little_memory(const std::string& to_do, size_t megabytes) {
  return MemoryError("too little memory: " + to_do + " needs about " + std::to_string(megabytes) +
                     " MB");
}

// The usual advice would not help: a build that names no size leaves out the 4x4.
TableError with_advice_for(const Puzzle& puzzle, const TableError& error) {
  if (&puzzle != &four_by_four()) return error;
  const std::string message = error.what();
  return TableError{message.substr(0, message.rfind(": run ")) +
                    ": run `python3 solver/build.py --size 4` or `shortcube tables --size 4`"};
}

class Engines : public Backend {
 public:
  explicit Engines(const std::filesystem::path& folder)
      : folder_(folder), store_(folder, TableStore::Mode::kRead) {}

  void build_tables(int size, size_t threads, const Progress& progress) const override {
    const Puzzle& puzzle = *Puzzle::of_size(size);
    try {
      TableStore store(folder_, TableStore::Mode::kBuild, progress);
      const Method method = method_for(puzzle);
      const std::vector<TableJob> jobs = Engine::table_jobs(method);
      Team(std::min(threads, jobs.size())).for_each(jobs.size(), [&](size_t job) {
        jobs[job](store);
      });
    } catch (const std::bad_alloc&) {
      throw too_little_memory("making the " + puzzle.name() + "'s tables on one thread",
                              memory_for(puzzle).megabytes_to_make);
    }
  }

  void load(int size) const override { engine_for(*Puzzle::of_size(size)); }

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
    } catch (const TableError& error) {
      throw with_advice_for(*problem.puzzle, error);
    }
  }

 private:
  static MemoryError no_room_for(const Puzzle& puzzle) {
    return too_little_memory("a " + puzzle.name(), memory_for(puzzle).megabytes_to_solve);
  }

  const Engine& engine_for(const Puzzle& puzzle) const {
    const std::lock_guard lock(mutex_);
    try {
      // A view of its own, so that its plan for memory is the same whatever else is loaded.
      if (!engines_.contains(puzzle.size))
        engines_.try_emplace(puzzle.size, method_for(puzzle), store_.new_view());
    } catch (const std::bad_alloc&) {
      throw no_room_for(puzzle);
    } catch (const TableError& error) {
      throw with_advice_for(puzzle, error);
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
