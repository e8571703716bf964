#include "protocol/server.hpp"

#include <condition_variable>
#include <cstdlib>
#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>

#include "platform/streams.hpp"
#include "protocol/lines.hpp"
#include "protocol/replies.hpp"

namespace shortcube::protocol {
namespace {

void send(Json reply, const Json& id) {
  if (!id.is_null()) reply.set("id", id);
  if (!write_all(kOutput, reply.written() + '\n')) std::_Exit(EXIT_FAILURE);
}

// Work is done in order on a thread of its own, so that a request to stop can be heard meanwhile.
class Worker {
 public:
  void add(std::function<void()> work) {
    constexpr size_t kMostWaiting = 1000;
    wait_until_fewer_than(kMostWaiting);
    const std::lock_guard lock(mutex_);
    queue_.push_back(std::move(work));
    changed_.notify_all();
  }

  void finish() { wait_until_fewer_than(1); }

 private:
  void wait_until_fewer_than(size_t count) {
    constexpr std::chrono::milliseconds kGlance{50};
    std::unique_lock lock(mutex_);
    while (!changed_.wait_for(lock, kGlance, [&] { return queue_.size() < count; })) {
      if (has_no_reader(kOutput)) std::_Exit(EXIT_FAILURE);
    }
  }

  void run(const std::stop_token& ended) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, ended, [&] { return !queue_.empty(); })) {
      const std::function<void()> work = std::move(queue_.front());
      lock.unlock();
      work();
      lock.lock();
      queue_.pop_front();
      changed_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<std::function<void()>> queue_;  // the first is in hand
  std::jthread thread_{[this](const std::stop_token& ended) { run(ended); }};
};

}  // namespace

void serve(Session& session) {
  Worker worker;
  std::stop_source stop;  // of every request since the last stop
  LineReader lines;
  while (const std::optional<std::string> line = lines.next()) {
    if (line->empty()) continue;
    Json id;
    try {
      const Json object = Json::parse(*line);
      id = object["id"];
      Request request = read_request(object);
      if (request.kind == Request::Kind::kStop) {
        std::exchange(stop, {}).request_stop();
        continue;
      }
      request.options.stop = stop.get_token();
      worker.add([&session, request, id]() mutable {
        request.started = now();
        send(session.answer(request, [&id](const Json& reply) { send(reply, id); }), id);
      });
    } catch (const InputError& fault) {
      worker.add([reply = error_reply(fault), id] { send(reply, id); });
    }
  }
  worker.finish();
}

}  // namespace shortcube::protocol
