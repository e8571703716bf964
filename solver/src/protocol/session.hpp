// Answers requests, one at a time, through the public header. Every front end comes this way.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>

#include "protocol/request.hpp"

namespace shortcube::protocol {

class Session {
 public:
  using OnReply = std::function<void(Json reply)>;

  // With no folder it uses the user's cache folder, and fills that when a size is first solved.
  explicit Session(std::optional<std::filesystem::path> tables) : tables_(std::move(tables)) {}

  // Returns the last reply, which is an error if anything fails. `on_progress` hears of the others.
  Json answer(Request request, const OnReply& on_progress);

 private:
  Json answer_or_throw(Request& request, const OnReply& on_progress);
  Json solve(Request& request, const OnReply& on_progress);
  Json scramble(Request& request, const OnReply& on_progress);
  void get_ready(Request& request, int size, const OnReply& on_progress);
  void fill_the_cache(Request& request, int size, const OnReply& on_progress);
  void make_tables(const TableOptions& options, const OnReply& on_progress);
  std::filesystem::path folder() const { return tables_ ? *tables_ : default_tables_folder(); }

  std::optional<std::filesystem::path> tables_;
  std::optional<Solver> solver_;
  std::set<int> sizes_solved_;  // by that solver
};

}  // namespace shortcube::protocol
