#include "protocol/replies.hpp"

#include <cmath>

namespace shortcube::protocol {
namespace {

Json if_set(size_t value) { return value == 0 ? Json() : Json(value); }

Json settings_of(const Request& request) {
  const SolveOptions& options = request.options;
  return Json::object({{"time", options.width > 0 ? Json() : Json(request.seconds.value())},
                       {"width", if_set(options.width)},
                       {"metric", options.metric == Metric::kOuter ? "outer" : "all"},
                       {"memory", if_set(options.memory)},
                       {"threads", options.threads},
                       {"within", if_set(options.within)},
                       {"answers", if_set(options.answers)},
                       {"any_orientation", request.cube.any_orientation}});
}

void add_doubts(Json& reply, const CubeReading& reading) {
  Json corrections = Json::list();
  for (const auto& [face, given_as, quarters, mirrored] : reading.corrections) {
    corrections.append(Json::object({{"face", std::string{face}},
                                     {"given_as", std::string{given_as}},
                                     {"quarters", quarters},
                                     {"mirrored", mirrored}}));
  }
  reply.set("doubtful", Json::list(reading.doubtful));
  reply.set("corrections", corrections);
  reply.set("notes", Json::list(reading.notes));
}

Json turns_of(const std::vector<Answer::Turn>& turns) {
  Json list = Json::list();
  for (const auto& [face, layers, quarters] : turns) {
    list.append(Json::object(
        {{"face", std::string{face}}, {"layers", Json::list(layers)}, {"quarters", quarters}}));
  }
  return list;
}

Json with_answer(Json object, const Answer& answer) {
  Json stages = Json::list();
  for (const Answer::Stage& stage : answer.stages) {
    stages.append(Json::object({{"name", stage.name},
                                {"goal", stage.goal},
                                {"moves", stage.moves},
                                {"count", stage.count}}));
  }
  object.set("moves", answer.moves);
  object.set("count", answer.count);
  object.set("shortest", answer.is_shortest);
  object.set("stages", stages);
  object.set("held", answer.held.empty() ? Json() : Json(answer.held));
  object.set("end_state", answer.end_state);
  object.set("turns", turns_of(answer.turns));
  return object;
}

}  // namespace

Json cube_reply(std::string_view kind, const Task& task) {
  Json reply = Json::object({{"reply", kind}, {"state", task.state()}, {"size", task.size()}});
  if (!task.target().empty()) reply.set("target", task.target());
  if (task.reading().is_measured || !task.reading().notes.empty())
    add_doubts(reply, task.reading());
  return reply;
}

Json answer_reply(std::string_view kind, const Request& request, const Task& task,
                  const Answer& answer) {
  Json reply = with_answer(cube_reply(kind, task), answer);
  Json answers = Json::list();
  for (const Answer& each : answer.answers) answers.append(with_answer(Json::object(), each));
  if (!answer.answers.empty()) reply.set("answers", answers);
  if (!answer.warnings.empty()) reply.set("warnings", Json::list(answer.warnings));
  reply.set("seconds", std::round(100 * (now() - request.started)) / 100);
  reply.set("version", kVersion);
  reply.set("settings", settings_of(request));
  return reply;
}

Json scramble_reply(const ScrambleOptions& options, const Scramble& scramble) {
  return Json::object({{"reply", "scramble"},
                       {"size", options.size},
                       {"seed", options.seed},
                       {"number", options.number},
                       {"moves", scramble.moves},
                       {"count", scramble.count},
                       {"state", scramble.state},
                       {"turns", turns_of(scramble.turns)},
                       {"version", kVersion}});
}

Json sizes_reply() {
  Json list = Json::list();
  for (const SizeFacts& facts : sizes()) {
    list.append(Json::object({{"size", facts.size},
                              {"default_seconds", facts.default_seconds},
                              {"table_megabytes", facts.table_megabytes},
                              {"built_by_default", facts.is_built_by_default}}));
  }
  return Json::object({{"reply", "sizes"}, {"sizes", list}, {"version", kVersion}});
}

Json error_reply(const std::exception& error) {
  Json reply = Json::object({{"reply", "error"},
                             {"error", error.what()},
                             {"kind", "failure"},
                             {"stickers", Json::list()}});
  if (dynamic_cast<const TableError*>(&error) != nullptr) reply.set("kind", "tables");
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) reply.set("kind", "memory");
  if (const auto* fault = dynamic_cast<const InputError*>(&error)) {
    reply.set("kind", fault->kind());
    reply.set("stickers", Json::list(fault->stickers()));
    if (fault->likeliest().is_measured) {
      Json likeliest = Json::object({{"state", fault->likeliest().state}});
      add_doubts(likeliest, fault->likeliest());
      reply.set("likeliest", likeliest);
    }
  }
  return reply;
}

}  // namespace shortcube::protocol
