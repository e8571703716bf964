#include "protocol/session.hpp"

#include <algorithm>

#include "protocol/replies.hpp"

namespace shortcube::protocol {
namespace {

// How a time limit is spent. With the grader's, the search ends at 55.2 s, and one that overruns is
// stopped at 55.75 s. The rest of the benchmark's minute is for starting its container.
struct Schedule {
  explicit Schedule(const Request& request) {
    const double limit = request.seconds.value();
    const double for_overrun = limit / 86;
    const double reserve = for_overrun + request.seconds_to_exit;
    search_ends = request.started + limit - reserve;
    stop = request.started + limit - std::min(reserve * 2 / 3, 0.25);
  }

  double search_ends;
  double stop;
};

double default_seconds(int size) {
  const std::vector<SizeFacts> all = sizes();
  return std::ranges::find(all, size, &SizeFacts::size)->default_seconds;
}

Json progress_reply(const std::string& line) {
  return Json::object({{"reply", "progress"}, {"line", line}});
}

Json tables_reply(bool ready) { return Json::object({{"reply", "tables"}, {"ready", ready}}); }

}  // namespace

Json Session::answer(Request request, const OnReply& on_progress) {
  try {
    return answer_or_throw(request, on_progress);
  } catch (const TableError& error) {
    solver_.reset();  // the files may be mended by the next request
    return error_reply(error);
  } catch (const std::exception& error) {
    return error_reply(error);
  }
}

Json Session::answer_or_throw(Request& request, const OnReply& on_progress) {
  switch (request.kind) {
    case Request::Kind::kRead:
      return cube_reply("cube", Task(request.cube));
    case Request::Kind::kSolve:
      return solve(request, on_progress);
    case Request::Kind::kScramble:
      return scramble(request, on_progress);
    case Request::Kind::kSizes:
      return sizes_reply();
    case Request::Kind::kCheckTables:
      solver_.reset();  // or both would take up address space
      return tables_reply(tables_are_ready(folder(), request.cube.size));
    case Request::Kind::kMakeTables:
      make_tables({request.cube.size, request.options.threads}, on_progress);
      return tables_reply(true);
    case Request::Kind::kStop:
      break;
  }
  throw std::logic_error("a request to stop has no reply");
}

Json Session::solve(Request& request, const OnReply& on_progress) {
  const Task task(request.cube);
  get_ready(request, task.size(), on_progress);
  if (!request.seconds) request.seconds = default_seconds(task.size());
  const Schedule schedule(request);
  Json accepted = cube_reply("accepted", task);
  accepted.set("stop_at", request.options.width > 0 ? Json() : Json(schedule.stop));
  on_progress(accepted);

  SolveOptions options = request.options;
  options.seconds = std::max(0.0, schedule.search_ends - now());
  options.on_better = [&](const Answer& answer) {
    on_progress(answer_reply(answer.is_searched ? "better" : "first", request, task, answer));
  };
  const Answer answer = solver_->solve(task, options);
  if (!answer.warnings.empty()) sizes_solved_.clear();  // the next request opens the files anew
  return answer_reply("answer", request, task, answer);
}

Json Session::scramble(Request& request, const OnReply& on_progress) {
  ScrambleOptions options{.seed = request.seed ? *request.seed : fresh_seed(),
                          .number = request.number,
                          .threads = request.options.threads};
  if (request.cube.size != 0) options.size = request.cube.size;
  get_ready(request, options.size, on_progress);
  return scramble_reply(options, solver_->scramble(options));
}

void Session::get_ready(Request& request, int size, const OnReply& on_progress) {
  if (solver_ && sizes_solved_.contains(size)) return;
  solver_.reset();  // or the tables of several sizes would take up address space
  if (!tables_) fill_the_cache(request, size, on_progress);
  solver_.emplace(folder(), 0);
  sizes_solved_.insert(size);
}

void Session::fill_the_cache(Request& request, int size, const OnReply& on_progress) {
  if (tables_are_ready(folder(), size)) return;
  on_progress(progress_reply(
      "Generating tables in " + folder().string() +
      ". This is done once for each size of cube, and takes minutes for a large one."));
  make_tables({size, request.options.threads}, on_progress);
  request.started = now();
}

void Session::make_tables(const TableOptions& options, const OnReply& on_progress) {
  solver_.reset();
  build_tables(
      folder(), [&](const std::string& line) { on_progress(progress_reply(line)); }, options);
}

}  // namespace shortcube::protocol
