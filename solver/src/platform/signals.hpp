// How the process ends when something other than its own work ends it.
#pragma once

#include <string>

namespace shortcube {

// From now on, Ctrl-C or SIGTERM prints this text and ends the process. If `better_is_near`, it
// first waits for the next text, for a second or two at most. With no text, the exit code is 130.
void print_when_stopped(const std::string& text, bool better_is_near);
// From now on they do nothing.
void ignore_stops();

void die_with_parent();

}  // namespace shortcube
