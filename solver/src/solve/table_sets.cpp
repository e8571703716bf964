#include "solve/table_sets.hpp"

#include "direct/short_search.hpp"
#include "endgame/subgroups.hpp"
#include "search/stage_tables.hpp"

namespace shortcube {

std::vector<TableSet> table_sets(const Method& method) {
  std::vector<TableSet> sets{
      {"finisher", method.finisher.table_megabytes, Need::kAlways, method.finisher.load}};
  for (const Stage& stage : method.stages) {
    sets.push_back({stage.space.name, stage.table_megabytes, Need::kAlways,
                    [&stage](TableStore& store) { const StageTables tables(stage, store); }});
  }
  if (method.stages.empty()) return sets;
  const auto short_search = [&method](ShortSearch::Goals goals) {
    return [&method, goals](TableStore& store) {
      const ShortSearch search(store, method.puzzle, goals);
    };
  };
  sets.push_back(
      {"short search", 41, Need::kNearSolved, short_search(ShortSearch::Goals::kSolved)});
  sets.push_back(
      {"short search to a target", 54, Need::kNearTarget, short_search(ShortSearch::Goals::kAny)});
  sets.push_back({"endgame", method.puzzle.has(kHalves) ? 11U : 2U, Need::kNearSolved,
                  [&method](TableStore& store) { subgroup_tables(method.puzzle, store); }});
  return sets;
}

size_t megabytes_of_tables(const Method& method) {
  size_t megabytes = 0;
  for (const TableSet& set : table_sets(method)) megabytes += set.megabytes;
  return megabytes;
}

}  // namespace shortcube
