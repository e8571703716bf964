// Many cubes, a line each.
#pragma once

#include "cli/solving.hpp"

namespace shortcube::cli {

// `--batch`: a line is a state or a JSON object, and gets one record.
ExitCode solve_batch(const Arguments& arguments);

// `serve`, which only the Python package uses. A request is a JSON object as in a batch, and its
// keys that begin with -- are options. It gets a record marked "interim" for each better answer,
// and then a last one. An empty line stops the search, and the end of the input ends the program.
[[noreturn]] void serve();

}  // namespace shortcube::cli
