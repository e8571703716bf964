"""The only thing that the service logs: its own faults, and those of its set-up."""

import functools
import logging
import re
import traceback

_SECRET = re.compile(r"[0-9a-f]{64}")  # a token, a seed or a key


def log_fault(doing: str) -> None:
    """The exception in hand, less any secret or control character that its message quotes."""
    trace = _SECRET.sub("[secret]", traceback.format_exc())
    lines = [line.encode("unicode_escape").decode() for line in trace.splitlines()]
    logging.getLogger("arena").error("%s\n  %s", doing, "\n  ".join(lines))


@functools.cache
def warn_once(message: str) -> None:
    logging.getLogger("arena").warning("arena: %s", message)
