// `shortcube serve`: requests on standard input and replies on standard output, a line each.
#pragma once

#include "protocol/session.hpp"

namespace shortcube::protocol {

// Returns once the input has ended and all is answered. Ends the process if the caller has gone.
void serve(Session& session);

}  // namespace shortcube::protocol
