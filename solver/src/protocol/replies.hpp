// What the engine says, as docs/protocol.md describes it. Each reply names its kind in "reply".
#pragma once

#include <exception>
#include <string_view>

#include "protocol/request.hpp"

namespace shortcube::protocol {

Json cube_reply(std::string_view kind, const Task& task);
// With the cube, the seconds so far, and the version and settings that made it.
Json answer_reply(std::string_view kind, const Request& request, const Task& task,
                  const Answer& answer);
Json scramble_reply(const ScrambleOptions& options, const Scramble& scramble);
Json sizes_reply();
Json error_reply(const std::exception& error);

}  // namespace shortcube::protocol
