#include "cli/batch.hpp"

#include "cli/csv.hpp"
#include "platform/streams.hpp"
#include "protocol/lines.hpp"
#include "protocol/replies.hpp"
#include "text/characters.hpp"
#include "text/state.hpp"

namespace shortcube::cli {
namespace {

Task::Text read_line(std::string_view line, Task::Text cube, Json& id) {
  const std::string clean = plain(line);
  const size_t start = clean.find_first_not_of(" \n[],");
  if (start == std::string::npos || (clean[start] == '{' && clean.find('[') < start)) {
    throw InputError("bad-json", "this is a JSON list: a batch has one object a line, and no more");
  }
  if (clean[start] != '{') {
    cube.state = line;
    return cube;
  }
  const Json object = Json::parse(line.substr(line.find('{')));
  const Json::Type type = object["id"].type();
  if (type != Json::Type::kNull && type != Json::Type::kString && type != Json::Type::kNumber) {
    throw InputError("bad-json", "id must be a string or a number");
  }
  id = object["id"];
  return protocol::read_cube_fields(object, cube);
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
  size_t number = 0;
  protocol::LineReader lines;
  while (const std::optional<std::string> line = lines.next()) {
    ++number;
    Json id;
    Json reply;
    try {
      if (is_blank_or_remark(plain(*line))) continue;
      protocol::Request request = arguments.request;
      request.started = now();
      request.cube = read_line(*line, request.cube, id);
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
    print(as_csv ? csv_row(reply) : reply.written() + '\n');
  }
  return outcome;
}

}  // namespace shortcube::cli
