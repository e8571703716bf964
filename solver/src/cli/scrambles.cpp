#include "cli/scrambles.hpp"

#include "platform/streams.hpp"

namespace shortcube::cli {

Json print_scrambles(const Arguments& arguments, protocol::Session& session, Reporter& reporter) {
  protocol::Request request = arguments.request;
  if (!request.seed) request.seed = protocol::fresh_seed();
  Json reply;
  for (request.number = 1; request.number <= arguments.count.value_or(1); ++request.number) {
    reply = session.answer(request, [&](const Json& progress) { reporter.hear(progress); });
    reporter.hear(reply);
    if (exit_code_of(reply) != kAnswered) break;
    const bool as_json = arguments.format == Arguments::Format::kJson;
    print((as_json ? reply.written() : reply["moves"].text()) + '\n');
  }
  return reply;
}

}  // namespace shortcube::cli
