#include "protocol/request.hpp"

#include <cmath>
#include <map>
#include <string>

#include "options/options.hpp"
#include "platform/entropy.hpp"

namespace shortcube::protocol {
namespace {

using Type = Json::Type;

std::optional<std::string> text_in(const Json& object, const std::string& name) {
  const Json& value = object[name];
  if (value.is_null()) return std::nullopt;
  if (value.type() != Type::kString) throw InputError("bad-json", name + " must be a string");
  return value.text();
}

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw InputError("bad-option", otherwise);
}

// Data frames write 3 as 3.0, or as text.
size_t whole_in(const Json& object, const std::string& name, size_t otherwise) {
  if (object[name].is_null()) return otherwise;
  const double value = number<double>(object[name].text(), 0, kMostSeed).value_or(0.5);
  require(value == std::floor(value), name + " must be a whole number, from 0 to 1e15");
  return static_cast<size_t>(value);
}

int size_in(const Json& object, int otherwise) {
  return static_cast<int>(std::min<size_t>(whole_in(object, "size", otherwise), 1000));
}

Answer::Turn turn_in(const Json& object) {
  const auto whole = [](const Json& value) {
    const double read = number(value.text(), -1e9, 1e9).value_or(0.5);
    if (read == std::floor(read)) return static_cast<int>(read);
    throw InputError("bad-move", "a move in a list is text, or has face, layers and quarters");
  };
  const std::string face = in_capitals(object["face"].text());
  Answer::Turn turn{face.size() == 1 ? face[0] : '?', {}, whole(object["quarters"])};
  for (const Json& layer : object["layers"].items()) turn.layers.push_back(whole(layer));
  return turn;
}

// Text, or a list of moves, each as text or as data.
std::optional<std::string> moves_or_text_in(const Json& object, const std::string& name,
                                            const Task::Text& cube) {
  if (object[name].type() != Type::kList) return text_in(object, name);
  const int size =
      Task({.state = cube.state, .size = cube.size, .face_order = cube.face_order}).size();
  std::string moves;
  for (const Json& move : object[name].items()) {
    moves += move.type() == Type::kString ? move.text() : moves_of({turn_in(move)}, size);
    moves += '\n';  // which ends any comment
  }
  return moves;
}

Request::Kind kind_of(const Json& object) {
  using enum Request::Kind;
  const std::map<std::string, Request::Kind> kinds{{"read", kRead},
                                                   {"solve", kSolve},
                                                   {"scramble", kScramble},
                                                   {"stop", kStop},
                                                   {"sizes", kSizes},
                                                   {"check-tables", kCheckTables},
                                                   {"make-tables", kMakeTables}};
  const auto found = kinds.find(text_in(object, "request").value_or(""));
  if (found != kinds.end()) return found->second;
  throw InputError("bad-json", "no such request: " + shown(object["request"].text()));
}

void read_settings(const Json& settings, Request& to) {
  if (!settings["time"].is_null()) {
    to.seconds = number(settings["time"].text(), 0.0, SolveOptions::kMostSeconds);
    require(to.seconds.has_value(), "the time must be from 0 to 1000000 seconds");
  }
  to.options.width = whole_in(settings, "width", 0);
  to.options.memory = whole_in(settings, "memory", 0);
  to.options.threads = whole_in(settings, "threads", 1);
  to.options.within = whole_in(settings, "within", 0);
  to.options.answers = whole_in(settings, "answers", 0);
  require(read_metric(text_in(settings, "metric").value_or("all"), to.options.metric),
          "metric must be all or outer");
  if (const auto word = text_in(settings, "lower_case")) {
    require(read_lower_case(*word, to.cube.lower_case), "lower_case must be wide or inner");
  }
  to.cube.face_order = text_in(settings, "face_order").value_or(to.cube.face_order);
  to.cube.any_orientation = settings["any_orientation"].text() == "true";
}

}  // namespace

uint64_t fresh_seed() { return unforeseeable_bits() % kMostSeed; }

Request read_request(const Json& object) {
  Request request;
  request.kind = kind_of(object);
  read_settings(object["settings"], request);
  if (request.kind == Request::Kind::kRead || request.kind == Request::Kind::kSolve) {
    request.cube = read_cube_fields(object, request.cube);
  } else {
    request.cube.size = size_in(object, 0);
  }
  if (request.kind == Request::Kind::kScramble) {
    if (!object["seed"].is_null()) request.seed = whole_in(object, "seed", 0);
    request.number = whole_in(object, "number", 1);
  }
  return request;
}

Task::Text read_cube_fields(const Json& object, Task::Text cube) {
  const Json& state = object["state"];
  const bool is_json = state.type() == Type::kList || state.type() == Type::kObject;
  cube.state = is_json ? state.written() : text_in(object, "state");
  cube.size = size_in(object, cube.size);
  cube.scramble = moves_or_text_in(object, "scramble", cube);
  const std::optional<std::string> target = moves_or_text_in(object, "target", cube);
  if (!cube.state && !cube.scramble && target.value_or("").empty()) {
    throw InputError("no-cube", "there is no state, scramble or target");
  }
  cube.target = target.value_or(cube.target);
  return cube;
}

bool read_metric(std::string_view word, Metric& metric) {
  metric = word == "outer" ? Metric::kOuter : Metric::kAll;
  return word == "outer" || word == "all";
}

bool read_lower_case(std::string_view word, LowerCase& lower_case) {
  lower_case = word == "wide" ? LowerCase::kWide : LowerCase::kInner;
  return word == "wide" || word == "inner";
}

}  // namespace shortcube::protocol
