#include "cli/one.hpp"

#include <cstdlib>

#include "cli/formats.hpp"
#include "cli/input.hpp"
#include "cli/sheet.hpp"
#include "platform/signals.hpp"
#include "platform/streams.hpp"
#include "text/patterns.hpp"
#include "text/reading.hpp"
#include "text/state.hpp"

namespace shortcube::cli {
namespace {

void read_missing_cube(protocol::Request& request) {
  Task::Text& cube = request.cube;
  if (cube.state || cube.scramble) return;
  const bool typed = is_terminal(kInput);
  if (typed && (pattern_moves(cube.target, cube.size) || looks_like_moves(cube.target))) return;
  if (typed) {
    tell("Type or paste a state, then press Enter. An empty line ends it. See also --help.");
  }
  const double asked = now();
  cube.state = read_cube_text(cube.face_order, typed);
  // The grader's clock does not stop while we wait, and the grader gives no --time.
  if (typed || request.seconds) request.started += now() - asked;
  if (!cube.target.empty() && cube.state->find_first_not_of(" \r\n") == std::string::npos) {
    cube.state.reset();
  }
}

// What to print if this reply turns out to be the last word.
std::string text_of(const Json& reply, Arguments::Format format) {
  const bool is_answer = !reply["moves"].is_null();
  if (!is_answer && reply["reply"].text() != "cube") return "";
  if (format == Arguments::Format::kJson) return reply.written() + '\n';
  if (!reply["answers"].is_null()) {
    std::string lines;
    for (const Json& answer : reply["answers"].items()) lines += answer["moves"].text() + '\n';
    return lines;
  }
  if (format == Arguments::Format::kMoves)
    return reply[is_answer ? "moves" : "state"].text() + '\n';
  return explained(reply, is_terminal(kOutput) && std::getenv("NO_COLOR") == nullptr);
}

// Any answer may be the last, so each is drawn, but for a fallback that is about to be bettered.
void draw_if_asked(const Arguments& arguments, const Json& reply) {
  constexpr size_t kLongestFirstDrawn = 200;
  if (!arguments.picture || reply["moves"].is_null()) return;
  if (reply["reply"].text() == "first" && reply["turns"].items().size() > kLongestFirstDrawn)
    return;
  ignore_stops();  // until the text to print is this answer's too
  write_sheet(reply, *arguments.picture);
}

// What a second run, after a crash, needs on standard input, and the memory that this one was
// given. A net has no order of faces, so the same options read it as the same cube.
void add_facts_for_a_retry(Json& accepted, const protocol::Request& request) {
  accepted.set("input", net_of(accepted["state"].text(), false));
  accepted.set("memory", request.options.memory);
}

}  // namespace

Json answer_one(const Arguments& arguments, protocol::Session& session, Reporter& reporter) {
  protocol::Request request = arguments.request;
  if (request.kind != protocol::Request::Kind::kMakeTables) read_missing_cube(request);
  request.seconds_to_exit = 0.13;
  Json last = session.answer(request, [&](Json reply) {
    reporter.hear(reply);
    const std::string kind = reply["reply"].text();
    if (kind == "progress") return;
    draw_if_asked(arguments, reply);
    const std::string text = text_of(reply, arguments.format);
    if (arguments.replies < 0) {
      print_when_stopped(text, kind != "better");
    } else {
      if (kind == "accepted") add_facts_for_a_retry(reply, request);
      deliver(arguments, reply, text);
    }
    if (kind == "better" && is_terminal(kErrors)) {
      tell(counted_moves(reply) + " after " + reply["seconds"].text() + " s");
    }
  });
  reporter.hear(last);
  draw_if_asked(arguments, last);
  if (exit_code_of(last) == kAnswered) deliver(arguments, last, text_of(last, arguments.format));
  return last;
}

void deliver(const Arguments& arguments, Json reply, const std::string& text) {
  if (arguments.replies < 0) {
    ignore_stops();  // or a late Ctrl-C would print a second answer
    return print(text);
  }
  reply.set("text", text);
  if (!write_all(arguments.replies, reply.written() + '\n')) std::_Exit(kFailed);  // nobody listens
}

}  // namespace shortcube::cli
