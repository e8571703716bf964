// Task, of the public header: from the words of a request to a Problem.
#pragma once

namespace shortcube {

// Throws InputError unless some puzzle has this size.
int checked_size(int size);

}  // namespace shortcube
