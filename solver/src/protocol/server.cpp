#include "protocol/server.hpp"

#include <cstdlib>
#include <future>
#include <stop_token>

#include "platform/streams.hpp"
#include "protocol/lines.hpp"
#include "protocol/replies.hpp"

namespace shortcube::protocol {
namespace {

void send(Json reply, const Json& id) {
  if (!id.is_null()) reply.set("id", id);
  if (!write_all(kOutput, reply.written() + '\n')) std::_Exit(EXIT_FAILURE);
}

// Work is done on a thread of its own, so that a request to stop it can be heard meanwhile.
class Worker {
 public:
  explicit Worker(Session& session) : session_(session) {}

  void start(Request request, const Json& id) {
    finish();
    stop_ = {};
    request.options.stop = stop_.get_token();
    request.started = now();
    work_ = std::async(std::launch::async, [this, request, id] {
      send(session_.answer(request, [&id](const Json& reply) { send(reply, id); }), id);
    });
  }

  void stop() { stop_.request_stop(); }

  void finish() {
    constexpr std::chrono::milliseconds kGlance{50};
    while (work_.valid() && work_.wait_for(kGlance) != std::future_status::ready) {
      if (has_no_reader(kOutput)) std::_Exit(EXIT_FAILURE);
    }
  }

 private:
  Session& session_;
  std::stop_source stop_;
  std::future<void> work_;
};

}  // namespace

void serve(Session& session) {
  Worker worker(session);
  LineReader lines;
  while (const std::optional<std::string> line = lines.next()) {
    if (line->empty()) continue;
    Json id;
    try {
      const Json object = Json::parse(*line);
      id = object["id"];
      const Request request = read_request(object);
      request.kind == Request::Kind::kStop ? worker.stop() : worker.start(request, id);
    } catch (const InputError& fault) {
      worker.finish();
      send(error_reply(fault), id);
    }
  }
  worker.finish();
}

}  // namespace shortcube::protocol
