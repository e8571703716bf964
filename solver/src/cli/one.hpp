// One request, from the command line and standard input, whose best answer so far reaches the user
// however the search ends. Alone, the program keeps that answer ready for Ctrl-C. Under solve.py it
// passes on each reply, with the text to print, and solve.py does the printing.
#pragma once

#include "cli/reporter.hpp"
#include "protocol/session.hpp"

namespace shortcube::cli {

// Returns the last reply, which has been delivered unless it is an error.
Json answer_one(const Arguments& arguments, protocol::Session& session, Reporter& reporter);

// To standard output, or to solve.py with this reply.
void deliver(const Arguments& arguments, Json reply, const std::string& text);

}  // namespace shortcube::cli
