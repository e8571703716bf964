// Text as it is pasted from web pages and word processors, and as messages quote it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace shortcube {

constexpr size_t kMaxInputBytes = 65536;

// UTF-8 with every look-alike of a prime made ' and every kind of blank a space or a line feed.
// Throws InputError if the text is too long or is not text.
std::string plain(std::string_view text);

// The start of a user's text in quotes, as printable ASCII that is safe on any terminal.
std::string shown(std::string_view text);

}  // namespace shortcube
