#include "cli/batch.hpp"

#include <algorithm>

#include "cli/csv.hpp"
#include "platform/streams.hpp"
#include "protocol/lines.hpp"
#include "protocol/replies.hpp"
#include "text/characters.hpp"
#include "text/reading.hpp"
#include "text/samples.hpp"
#include "text/state.hpp"
#include "text/timers.hpp"

namespace shortcube::cli {
namespace {

bool is_moves(std::string_view line, const std::string& face_order) {
  if (!looks_like_moves(line) || samples_so_far(line)) return false;
  try {
    read_cube(line, checked_order(face_order));
    return false;
  } catch (const InputError&) {
    return true;
  }
}

// An object with no cube among its fields may be one itself: numbered colours, or faces by name.
bool is_a_state(const Json& object) {
  const auto has = [&](std::string_view name) { return !object[name].is_null(); };
  return !has("state") && !has("scramble") &&
         std::ranges::any_of(parts_of("1 U up top facelets", " "), has);
}

Task::Text read_line(std::string_view line, Task::Text cube, const TimerExport& timer, Json& id) {
  const std::string clean = plain(line);
  const size_t start = clean.find_first_not_of(" \n[],");
  if (start == std::string::npos ||
      (clean[start] == '{' && clean.find('[') < start && !samples_so_far(line))) {
    throw InputError("bad-json", "this is a JSON list: a batch has one object a line, and no more");
  }
  if (clean[start] != '{' || clean.find('[') < start) {
    cube.scramble = timer.scramble_in(line);
    if (!cube.scramble && is_moves(line, cube.face_order)) cube.scramble = line;
    if (!cube.scramble) cube.state = line;
    return cube;
  }
  Json object = Json::parse(line.substr(line.find('{')));
  if (is_a_state(object)) object.set("state", std::string(line));
  const Json::Type type = object["id"].type();
  if (type != Json::Type::kNull && type != Json::Type::kString && type != Json::Type::kNumber) {
    throw InputError("bad-json", "id must be a string or a number");
  }
  id = object["id"];
  return protocol::read_cube_fields(object, cube);
}

// A timer's comment may have line breaks. Counts the lines that it takes.
std::string whole_row(std::string row, const TimerExport& timer, protocol::LineReader& lines,
                      size_t& lines_read) {
  constexpr int kMostLinesInARow = 50;
  for (int taken = 1; timer.goes_on(row); ++taken) {
    const std::optional<std::string> more = taken < kMostLinesInARow ? lines.next() : std::nullopt;
    if (!more) {
      throw InputError("no-cube", "a quote in this row is still open at the end of line " +
                                      std::to_string(lines_read));
    }
    ++lines_read;
    row.append("\n").append(*more);
  }
  return row;
}

// A bad target or order of faces is not the fault of each line. Their sizes are not known yet.
void check_common_options(Task::Text cube) {
  if (cube.size == 0) {
    for (const SizeFacts& facts : sizes()) {
      try {
        cube.size = facts.size;
        const Task task(cube);
        return;
      } catch (const InputError&) {
        cube.size = 0;
      }
    }
  }
  const Task task(cube);
}

}  // namespace

BatchOutcome answer_batch(const Arguments& arguments, protocol::Session& session,
                          Reporter& reporter) {
  check_common_options(arguments.request.cube);
  const bool as_csv = arguments.format == Arguments::Format::kCsv;
  if (as_csv) print(csv_header());
  BatchOutcome outcome;
  size_t lines_read = 0;
  protocol::LineReader lines;
  TimerExport timer;
  while (const std::optional<std::string> line = lines.next()) {
    const size_t number = ++lines_read;
    Json id;
    Json reply;
    try {
      const std::string clean = plain(*line);
      if ((is_blank_or_remark(clean) && !samples_so_far(clean)) || timer.take_heading(*line))
        continue;
      const std::string row = whole_row(*line, timer, lines, lines_read);
      protocol::Request request = arguments.request;
      request.started = now();
      request.cube = read_line(row, request.cube, timer, id);
      reply = session.answer(request, [&](const Json& progress) { reporter.hear(progress); });
    } catch (const InputError& fault) {
      reply = protocol::error_reply(fault);
    }
    reporter.hear(reply);
    const ExitCode code = exit_code_of(reply);
    if (code != kAnswered && code != kBadInput) return {.failure = reply};
    outcome.had_bad_lines |= code == kBadInput;
    reply = reporter.with_advice(reply);
    reply.set("line", number);
    if (!id.is_null()) reply.set("id", id);
    print(as_csv ? csv_rows(reply) : reply.written() + '\n');
  }
  return outcome;
}

}  // namespace shortcube::cli
