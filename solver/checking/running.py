"""Running a script under the grader's limits."""

import contextlib
import dataclasses
import os
import re
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import IO

import cube


@dataclasses.dataclass(frozen=True)
class Limits:
    """The grader's, unless a file of cubes says otherwise."""

    build_seconds: float = 600
    solve_seconds: float = 60
    memory_bytes: int = 2_000_000_000
    output_bytes: int = 65_536
    archive_bytes: int = 3_000_000
    folder_bytes: int = 2**31
    reference_moves: float = 60  # which score 100

    def for_size(self, size: int) -> "Limits":
        """A cube larger than the benchmark's gets more, as its default search takes all 60 s."""
        if size <= cube.N:
            return self
        return dataclasses.replace(
            self,
            memory_bytes=2 * self.memory_bytes,
            build_seconds=2 * self.build_seconds,
            solve_seconds=self.solve_seconds + 4,
        )


def process_tree(pid: int) -> list[int]:
    tree = [pid]
    for parent in tree:
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):  # it has just ended
            for thread in os.listdir(f"/proc/{parent}/task"):
                children = Path(f"/proc/{parent}/task/{thread}/children").read_text()
                tree += map(int, children.split())
    return tree


def peak_resident_bytes(pid: int) -> int:
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        if match := re.search(rb"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_bytes()):
            return int(match[1]) * 1024
    return 0


def read_waiting(pipe: IO[bytes] | None) -> bytes:
    """Takes what is in the pipe now. A pipe holds a megabyte at most."""
    with contextlib.suppress(BlockingIOError):
        return os.read(pipe.fileno(), 1 << 20) if pipe else b""
    return b""


class Run:
    """A Python script held to one core and to the limits, and what it has done so far."""

    def __init__(self, command: list[str], folder: Path, core: int, limits: Limits, state: str):
        """Without a state it is the build, which has its own time limit and may talk freely."""

        def confine() -> None:
            os.sched_setaffinity(0, {core})
            resource.setrlimit(resource.RLIMIT_AS, (limits.memory_bytes, limits.memory_bytes))

        self.limits = limits
        self.allowed_seconds = limits.solve_seconds if state else limits.build_seconds
        self.output = self.log = b""
        self.failure = ""
        self.seconds = 0.0
        self.peak_bytes = 0
        self.polls = 0
        reader, writer = os.pipe()
        os.write(writer, f"{state}\n".encode())
        os.close(writer)
        self.started = time.monotonic()
        with open(reader, "rb") as stdin:
            self.process = subprocess.Popen(
                [sys.executable, *command],
                cwd=folder,
                stdin=stdin,
                stdout=subprocess.PIPE if state else sys.stderr,
                stderr=subprocess.PIPE if state else None,
                preexec_fn=confine,
                start_new_session=True,
            )
        self.pipes = [pipe for pipe in (self.process.stdout, self.process.stderr) if pipe]
        for pipe in self.pipes:
            os.set_blocking(pipe.fileno(), False)

    def poll(self) -> bool:
        """Looks in on the script, and stops it if it breaks a limit. True once it is over."""
        pid = self.process.pid
        # Not reaped yet, so that its process id stays ours until stop() has used it.
        ended = os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is not None
        self.seconds = time.monotonic() - self.started
        self.output += read_waiting(self.process.stdout)
        self.log = (self.log + read_waiting(self.process.stderr))[-4096:]
        self.polls += 1
        if self.polls % 10 == 0:
            together = sum(map(peak_resident_bytes, process_tree(pid)))
            self.peak_bytes = max(self.peak_bytes, together)

        if self.seconds > self.allowed_seconds:
            self.failure = f"late: more than {self.allowed_seconds:g} s"
        elif len(self.output) > self.limits.output_bytes:
            self.failure = f"too much output: more than {self.limits.output_bytes:,} bytes"
        elif self.peak_bytes > self.limits.memory_bytes:
            self.failure = f"too much memory: more than {self.limits.memory_bytes:,} bytes"
        elif not ended:
            return False
        self.stop()
        if self.process.returncode != 0 and not self.failure:
            self.failure = self.describe_crash()
        return True

    def stop(self) -> None:
        """Ends the script and all that it started."""
        if self.process.returncode is not None:
            return
        tree = process_tree(self.process.pid)
        for target in [-self.process.pid, *tree]:  # its group, then any that left the group
            with contextlib.suppress(ProcessLookupError):
                os.kill(target, signal.SIGKILL)
        _, status, usage = os.wait4(self.process.pid, 0)
        self.process.returncode = os.waitstatus_to_exitcode(status)
        # The kernel's figure for the largest process covers a peak after the last sample.
        self.peak_bytes = max(self.peak_bytes, usage.ru_maxrss * 1024)
        for pipe in self.pipes:
            pipe.close()

    def describe_crash(self) -> str:
        code = self.process.returncode
        ending = f"signal {-code}" if code < 0 else f"exit code {code}"
        last_words = self.log.decode(errors="replace").strip().splitlines()[-1:]
        return f"crashed: {ending}" + "".join(f", {line[:200]!r}" for line in last_words)
