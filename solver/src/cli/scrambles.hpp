// `shortcube scramble`: a request for each scramble, which is printed as soon as it is found.
#pragma once

#include "cli/reporter.hpp"
#include "protocol/session.hpp"

namespace shortcube::cli {

// Returns the last reply, which has been printed unless it is an error.
Json print_scrambles(const Arguments& arguments, protocol::Session& session, Reporter& reporter);

}  // namespace shortcube::cli
