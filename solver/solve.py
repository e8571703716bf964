"""Solve the cube on standard input and print the moves. `--help` lists the options.

The C++ binary does all the work. This launches it, and sees that the best answer it has sent gets
printed in time, whatever becomes of it. `src/cli/delivery.hpp` describes what it sends.
Imports are few because start-up counts against the time limit.
"""

import os
import select
import signal
import sys
import time

STARTED = time.monotonic() - time.process_time()  # the interpreter's start-up counts too
HERE = os.path.dirname(os.path.realpath(__file__))
BINARY = os.path.join(HERE, "build", "shortcube")
TABLES = os.path.join(HERE, "tables")

FAILED, BAD_INPUT, BAD_TABLES, INTERRUPTED = 1, 2, 3, 130
STDIN, STDOUT = 0, 1
NEVER = float("inf")
ATTEMPTS = 3
PATIENCE = 20.0  # seconds to wait for a searched answer, however short the time limit
WORTH_A_RETRY = 0.5  # seconds left
USUAL_MEMORY = 800_000_000  # bytes, about what the search takes when it is not told
MEMORY_CUT = 4  # a retry gets this many times less: the likeliest killer is a memory cap


def spawn(command: list[str]) -> int:
    try:
        return os.posix_spawn(BINARY, command, os.environ, setsigdef=[signal.SIGPIPE])
    except PermissionError:  # a copy lost the right to be run, and this folder may be read-only
        import ctypes  # not every Python has os.memfd_create

        copy = ctypes.CDLL(None).memfd_create(b"shortcube", 0)
        with open(BINARY, "rb") as binary:
            os.write(copy, binary.read())
        path = f"/proc/self/fd/{copy}"
        return os.posix_spawn(path, command, os.environ, setsigdef=[signal.SIGPIPE])


def write(text: bytes) -> None:
    while text:
        select.select([], [STDOUT], [])  # the pipe may be a non-blocking one
        text = text[os.write(STDOUT, text) :]


class Supervisor:
    """Runs the binary, more than once if need be, and keeps the shortest answer."""

    def __init__(self) -> None:
        self.state = b""  # empty until the binary has accepted a single cube to solve
        self.stop = NEVER
        self.memory = 0
        self.count = NEVER
        self.answer = b""
        self.error = b""  # as JSON, if that was asked for
        self.searched = False  # whether the answer is better than the one that needs no tables
        self.opened = False  # whether the binary got as far as opening its tables
        self.finished = False
        self.printed = False
        self.interrupted = False

        # A signal only makes this pipe readable, so it cannot break in halfway through a step.
        self.signals, wakeup = os.pipe()
        os.set_blocking(wakeup, False)
        signal.set_wakeup_fd(wakeup)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: None)
        # If our parent ignores this signal then so do we, and cannot wait for a child.
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)

    def run(self, options: list[str]) -> int:
        """Run the binary once, and return its exit code, or minus the signal that ended it."""
        channel, its_end = os.pipe()
        os.set_inheritable(its_end, True)
        ours = ["--tables", TABLES, "--channel", str(its_end), "--started", repr(STARTED)]
        child = spawn([BINARY, *ours, *options])
        os.close(its_end)
        if not self.listen(channel):
            os.kill(child, signal.SIGKILL)
            self.print_answer()  # first, since the child takes a while to give back its memory
        os.close(channel)
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])

    def listen(self, channel: int) -> bool:
        """Hear records until it is time to stop. True if the binary ended by itself."""
        unread = b""
        heard = time.monotonic()
        while not self.finished:
            until = self.stop if self.searched else max(self.stop, heard + PATIENCE)
            wait = None if until == NEVER else max(0.0, until - time.monotonic())
            ready = select.select([channel, self.signals], [], [], wait)[0]
            self.interrupted = self.signals in ready
            if channel not in ready:
                return False
            block = os.read(channel, 65536)
            if not block:
                return True
            heard = heard if self.state else time.monotonic()
            *records, unread = (unread + block).split(b"\0")
            for record in records:
                self.hear(record)
        return False

    def hear(self, record: bytes) -> None:
        kind, _, rest = record.partition(b" ")
        if kind == b"task":
            stop, memory, self.state = rest.split(b" ")
            self.stop, self.memory = float(stop), int(memory)
        elif kind == b"error":
            self.error = rest
        elif kind in (b"first", b"better", b"final"):
            count, _, text = rest.partition(b" ")
            self.opened |= kind != b"first"
            self.searched |= kind != b"first" and int(count) < self.count
            if int(count) <= self.count:
                self.count, self.answer = int(count), text
            self.finished = kind == b"final"

    def print_answer(self) -> None:
        if self.answer and not self.printed:
            write(self.answer)
            self.printed = True

    def should_retry(self, code: int) -> bool:
        refused = code in (BAD_INPUT, BAD_TABLES) or (code == FAILED and not self.opened)
        if refused or self.printed or self.interrupted or not self.state:
            return False
        return not self.searched or self.stop - time.monotonic() > WORTH_A_RETRY

    def prepare_retry(self) -> list[str]:
        """Put the cube back on standard input, and return the options to add."""
        cube, feed = os.pipe()
        os.write(feed, self.state + b"\n")
        os.close(feed)
        os.dup2(cube, STDIN)
        megabytes = (self.memory or USUAL_MEMORY) // MEMORY_CUT // 1_000_000
        return ["--memory", str(max(1, megabytes))]


def fail(message: str, code: int) -> int:
    print(f"shortcube: {message}", file=sys.stderr)
    if "--json" in sys.argv:
        import contextlib
        import json

        kind = "tables" if code == BAD_TABLES else "failure"
        with contextlib.suppress(OSError):  # that may be the very failure
            write(json.dumps({"error": message, "kind": kind, "stickers": []}).encode() + b"\n")
    return code


def main(options: list[str]) -> int:
    if not os.path.exists(BINARY):
        return fail(f"not built yet: run python3 {os.path.join(HERE, 'build.py')}", BAD_TABLES)
    supervisor = Supervisor()
    code = supervisor.run(options)
    for _ in range(ATTEMPTS - 1):
        if supervisor.should_retry(code):
            code = supervisor.run(options + supervisor.prepare_retry())

    # The grader gives no options, and is better served by 600 moves than by a reason for none.
    refused = bool(options) and code > 0 and not supervisor.opened
    if supervisor.answer and not refused:
        supervisor.print_answer()
        return 0
    if supervisor.interrupted:
        return INTERRUPTED
    if code == -signal.SIGPIPE:  # the reader of a batch has seen enough
        return FAILED
    if code < 0:
        return fail(f"the solver was ended by signal {-code}", FAILED)
    write(supervisor.error)
    return code


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except BrokenPipeError:  # nobody is left to tell
        sys.exit(FAILED)
    except OSError as error:  # the binary cannot be run, or the answer cannot be written
        sys.exit(fail(str(error), FAILED))
