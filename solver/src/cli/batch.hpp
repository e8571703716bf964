// `--batch`: each line names the cube of one request, and gets its last reply.
#pragma once

#include "cli/reporter.hpp"
#include "protocol/session.hpp"

namespace shortcube::cli {

struct BatchOutcome {
  bool had_bad_lines = false;
  Json failure{};  // the error that ended it, unless the input did
};

BatchOutcome answer_batch(const Arguments& arguments, protocol::Session& session,
                          Reporter& reporter);

}  // namespace shortcube::cli
