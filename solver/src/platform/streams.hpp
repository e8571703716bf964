// The standard streams and other file descriptors, blocking or not, with no buffer of ours.
#pragma once

#include <string>
#include <string_view>

namespace shortcube {

enum Stream { kInput = 0, kOutput = 1, kErrors = 2 };

// Gives each standard stream that is closed a stand-in that takes nothing, so that no file which is
// opened later can be mistaken for it.
void occupy_standard_streams();

bool is_terminal(int stream);
bool has_no_reader(int stream);
bool input_is_waiting();
// Appends what comes next on standard input. False at its end.
bool read_more_input(std::string& text);

// False, with errno set, if it cannot be written. A signal handler may call it.
bool write_all(int stream, std::string_view text);
// To standard output. Throws std::system_error if it cannot be written.
void print(std::string_view text);

}  // namespace shortcube
