#include "solve/table_sets.hpp"

#include <memory>

#include "direct/short_search.hpp"
#include "endgame/subgroups.hpp"
#include "search/stage_tables.hpp"

namespace shortcube {

std::vector<TableSet> table_sets(const Method& method) {
  using std::make_shared;
  const Puzzle& puzzle = method.puzzle;
  std::vector<TableSet> sets{
      {"finisher", method.finisher.table_megabytes, Need::kAlways,
       [&](TableStore& store) { return std::shared_ptr(method.finisher.load(store)); }}};
  for (const Stage& stage : method.stages) {
    sets.push_back({stage.space.name, stage.table_megabytes, Need::kAlways,
                    [&](TableStore& store) { return make_shared<StageTables>(stage, store); }});
  }
  if (method.stages.empty()) return sets;
  sets.push_back({"short search", 41, Need::kNearSolved, [&](TableStore& store) {
                    return make_shared<ShortSearch>(store, puzzle, ShortSearch::Goals::kSolved);
                  }});
  sets.push_back({"short search to a target", 54, Need::kNearTarget, [&](TableStore& store) {
                    return make_shared<ShortSearch>(store, puzzle, ShortSearch::Goals::kAny);
                  }});
  if (puzzle.is_large()) return sets;
  sets.push_back(
      {"last edges", puzzle.has(kHalves) ? 11U : 2U, Need::kLastEdges, [&](TableStore& store) {
         return make_shared<std::vector<SubgroupTables>>(subgroup_tables(puzzle, store));
       }});
  return sets;
}

size_t megabytes_of_tables(const Method& method) {
  size_t megabytes = 0;
  for (const TableSet& set : table_sets(method)) megabytes += set.megabytes;
  return megabytes;
}

}  // namespace shortcube
