// All of the library that needs tables. It is reached through one entry point, so that a binary can
// hold it twice (see platform/twin.hpp).
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "platform/twin.hpp"
#include "search/solution.hpp"
#include "solve/problem.hpp"

namespace shortcube {

class Backend {
 public:
  using Progress = std::function<void(const std::string& line)>;

  virtual ~Backend() = default;

  virtual void build_tables(const Puzzle& puzzle, size_t threads,
                            const Progress& progress) const = 0;
  virtual bool has_tables(const Puzzle& puzzle) const = 0;
  virtual void load(const Puzzle& puzzle) const = 0;
  // The limits' team is not used: the search has `threads` of its own.
  virtual void search(const Problem& problem, Limits limits, size_t threads,
                      const OnSolution& on_solution) const = 0;
};

// The caller owns it.
extern "C" Backend* shortcube_new_backend(const std::filesystem::path& tables_folder);
SHORTCUBE_DECLARE_TWIN(shortcube_new_backend);

}  // namespace shortcube
