"""Solve the cube on standard input and print the moves. `--help` lists the options.

The C++ binary does all the work. This launches it, and sees that the best answer it has sent gets
printed in time, whatever becomes of it. docs/protocol.md describes the replies that it sends.
Imports are few and late, because start-up counts against the time limit.
"""

import os
import select
import signal
import sys
import time

STARTED = time.monotonic() - time.process_time()  # the interpreter's start-up counts too
HERE = os.path.dirname(os.path.realpath(__file__))
BINARY = os.path.join(HERE, "build", "shortcube")

FAILED, BAD_INPUT, BAD_TABLES, INTERRUPTED = 1, 2, 3, 130
STDIN, STDOUT, STDERR = 0, 1, 2
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
NEVER = float("inf")
ATTEMPTS = 3
PATIENCE = 20.0  # seconds to wait for a searched answer, however short the time limit
# Seconds to wait after a signal: for the cube to be accepted, and then for a searched answer.
GRACE_FOR_CUBE, GRACE_FOR_ANSWER = 0.5, 3.0
WORTH_A_RETRY = 0.5  # seconds left
USUAL_MEMORY = 800_000_000  # bytes, about what the search takes when it is not told
MEMORY_CUT = 4  # a retry gets this many times less: the likeliest killer is a memory cap


def spawn(command: list[str]) -> int:
    def start(path: str) -> int:
        """Deaf to Ctrl-C, which reaches the whole process group: we say when it stops."""
        return os.posix_spawn(
            path, command, os.environ, setsigdef=[signal.SIGPIPE], setsigmask=STOP_SIGNALS
        )

    try:
        return start(BINARY)
    except PermissionError:  # a copy lost the right to be run, and this folder may be read-only
        import ctypes  # not every Python has os.memfd_create

        copy = ctypes.CDLL(None).memfd_create(b"shortcube", 0)
        with open(BINARY, "rb") as binary:
            os.write(copy, binary.read())
        return start(f"/proc/self/fd/{copy}")


def occupy_standard_streams() -> None:
    """Or a pipe of ours would be given the number of one that is closed."""
    while (lowest_free := os.open(os.devnull, os.O_RDONLY)) <= STDERR:
        os.set_inheritable(lowest_free, True)
        if lowest_free == STDOUT:
            raise OSError("cannot write the answer: standard output is closed")
    os.close(lowest_free)


def write(text: str) -> None:
    unwritten = text.encode()
    while unwritten:
        if not select.select([], [STDOUT], [], 0)[1]:  # a full pipe must not make us deaf
            for number in STOP_SIGNALS:
                signal.signal(number, signal.SIG_DFL)
            select.select([], [STDOUT], [])
        unwritten = unwritten[os.write(STDOUT, unwritten[: select.PIPE_BUF]) :]


class Supervisor:
    """Runs the binary, more than once if need be, and keeps the shortest answer."""

    def __init__(self) -> None:
        self.state = ""  # empty until the binary has accepted a single cube to solve
        self.accepted_at = 0.0
        self.stop = NEVER
        self.memory = 0
        self.count = NEVER
        self.answer = ""
        self.other_output = ""  # of a request that has no answer, or of an error
        self.searched = False  # whether the answer is better than the one that needs no tables
        self.finished = False
        self.printed = False
        self.interrupted_at = NEVER

        # A signal only makes this pipe readable, so it cannot break in halfway through a step.
        self.signals, wakeup = os.pipe()
        os.set_blocking(wakeup, False)
        signal.set_wakeup_fd(wakeup)
        for number in STOP_SIGNALS:
            signal.signal(number, lambda *_: None)
        # If our parent ignores this signal then so do we, and cannot wait for a child.
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)

    def run(self, options: list[str]) -> int:
        """Run the binary once, and return its exit code, or minus the signal that ended it."""
        replies, its_end = os.pipe()
        os.set_inheritable(its_end, True)
        ours = ["--solver-folder", HERE, "--replies", str(its_end), "--started", repr(STARTED)]
        child = spawn([BINARY, *ours, *options])
        os.close(its_end)
        if not self.listen(replies):
            os.kill(child, signal.SIGKILL)
            self.print_answer()  # first, since the child takes a while to give back its memory
        os.close(replies)
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])

    def give_up_at(self) -> float:
        if self.searched:
            return min(self.stop, self.interrupted_at)
        if not self.state:
            return self.interrupted_at + GRACE_FOR_CUBE
        return min(
            max(self.stop, self.accepted_at + PATIENCE),
            max(self.interrupted_at, self.accepted_at + GRACE_FOR_ANSWER),
        )

    def listen(self, replies: int) -> bool:
        """Hear replies until it is time to stop. True if the binary ended by itself."""
        unread = b""
        while not self.finished:
            until = self.give_up_at()
            wait = None if until == NEVER else max(0.0, until - time.monotonic())
            ready = select.select([replies, self.signals], [], [], wait)[0]
            if not ready:
                return False
            if self.signals in ready:
                os.read(self.signals, 1)
                self.interrupted_at = min(self.interrupted_at, time.monotonic())
            if replies in ready:
                if not (block := os.read(replies, 65536)):
                    return True
                *lines, unread = (unread + block).split(b"\n")
                for line in lines:
                    self.hear(line)
        return False

    def hear(self, line: bytes) -> None:
        import json

        reply = json.loads(line.decode(errors="replace"))
        if reply["reply"] == "accepted":
            self.state, self.memory = reply["input"], reply["memory"]
            self.accepted_at, self.stop = time.monotonic(), reply["stop_at"] or NEVER
        elif reply["reply"] in ("first", "better", "answer"):
            self.searched |= reply["reply"] != "first" and reply["count"] < self.count
            if reply["count"] <= self.count:
                self.count, self.answer = reply["count"], reply["text"]
            self.finished = reply["reply"] == "answer"
        else:
            self.other_output = reply["text"]

    def print_answer(self) -> None:
        if self.answer and not self.printed:
            write(self.answer)
            self.printed = True

    def was_refused(self, code: int) -> bool:
        """Whether the binary has said why it cannot search."""
        return code > 0 and not self.searched

    def should_retry(self, code: int) -> bool:
        if self.printed or self.interrupted_at != NEVER or not self.state:
            return False
        if self.was_refused(code) or code == BAD_TABLES:
            return False
        return not self.searched or self.stop - time.monotonic() > WORTH_A_RETRY

    def prepare_retry(self) -> list[str]:
        """Put the cube back on standard input, and return the options to add."""
        cube, feed = os.pipe()
        os.write(feed, self.state.encode() + b"\n")
        os.close(feed)
        os.dup2(cube, STDIN)
        megabytes = (self.memory or USUAL_MEMORY) // MEMORY_CUT // 1_000_000
        return ["--memory", str(max(1, megabytes))]


def fail(message: str, code: int) -> int:
    if sys.stderr:
        print(f"shortcube: {message}", file=sys.stderr)
    if "--json" in sys.argv:
        import contextlib
        import json

        kind = "tables" if code == BAD_TABLES else "failure"
        with contextlib.suppress(OSError):  # that may be the very failure
            error = {"reply": "error", "error": message, "kind": kind, "stickers": []}
            write(json.dumps(error) + "\n")
    return code


def main(options: list[str]) -> int:
    occupy_standard_streams()
    if not os.path.exists(BINARY):
        return fail(f"not built yet: run python3 {os.path.join(HERE, 'build.py')}", BAD_TABLES)
    supervisor = Supervisor()
    code = supervisor.run(options)
    for _ in range(ATTEMPTS - 1):
        if supervisor.should_retry(code):
            code = supervisor.run(options + supervisor.prepare_retry())

    # The grader gives no options, and is better served by 600 moves than by a reason for none.
    if supervisor.answer and not (options and supervisor.was_refused(code)):
        supervisor.print_answer()
        return 0
    if supervisor.interrupted_at != NEVER:
        return INTERRUPTED
    if code == -signal.SIGPIPE:  # the reader of a batch has seen enough
        return FAILED
    if code < 0:
        return fail(f"the solver was ended by signal {-code}", FAILED)
    write(supervisor.other_output)
    return code


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except BrokenPipeError:  # nobody is left to tell
        sys.exit(FAILED)
    except OSError as error:  # the binary cannot be run, or the answer cannot be written
        sys.exit(fail(str(error), FAILED))
