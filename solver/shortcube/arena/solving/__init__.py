"""The arena's one door to the solver."""

import json
import math
import os
import re
import select
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ... import cube
from ..base.jsontext import Json
from ..base.problem import Problem

FOLDER = Path(__file__).resolve().parents[3]
SIZES = (2, 3, 4, 5)  # all that tasks, par, `play` and the page know of which cubes we solve
METRICS = ("all", "outer")
WIDTH = 2000  # fixed work, not fixed time, so that par is the same on every machine
PULSE_SECONDS = 0.2

_BINARY, _TABLES = FOLDER / "build/shortcube", FOLDER / "tables"
_PAR_OPTIONS = ["--metric", "outer", "--width", str(WIDTH)]
_BAD_INPUT, _NOT_BUILT = 2, 3  # exit codes
_OVERRUN_SECONDS = 60  # after which a search is taken to hang
_STICKER = re.compile(r"([URFDLB]) row (\d) column (\d)")

# Each better answer as the solver's `--json` has it, and None as a pulse while there is none.
# Closing it ends the search.
Search = Generator[Json | None, None, None]


class NotBuilt(Problem):
    """The solver's binary is missing, or the tables of these sizes."""

    def __init__(self, *sizes: int) -> None:
        cubes = " or the ".join(f"{size}x{size}" for size in sizes)
        commands = " && ".join(shlex.join(["python3", *_build_command(size)]) for size in sizes)
        super().__init__(f"the solver is not built for the {cubes} yet: run {commands}")


class Impossible(Problem):
    """No cube has these stickers."""

    def __init__(self, cause: str, stickers: list[int]) -> None:
        super().__init__(cause)
        self.stickers = stickers  # those to look at, as places in the state


def size_of(state: str) -> int:
    return math.isqrt(len(state) // 6)


def solve(states: Sequence[str]) -> list[str]:
    """An answer for each state, in outer and two-layer wide turns."""
    done = subprocess.run(
        [sys.executable, FOLDER / "solve.py", "--batch", *_PAR_OPTIONS],
        input="".join(state + "\n" for state in states),
        capture_output=True,
        text=True,
    )
    if done.returncode == _NOT_BUILT:
        require_built(map(size_of, states))
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    if done.returncode:
        causes = [answer["error"] for answer in answers if "error" in answer]
        raise Problem(f"the solver failed: {causes[0] if causes else done.stderr.strip()}")
    return [answer["moves"] for answer in answers]


def par_answers(scrambled: Sequence[tuple[int, str]]) -> list[str]:
    """For each size and scramble, the solver's answer, or the scramble undone if shorter."""
    found = solve([cube.apply(cube.solved(size), scramble) for size, scramble in scrambled])
    return [
        min(answer, _undo(scramble), key=cube.count)
        for answer, (_, scramble) in zip(found, scrambled, strict=True)
    ]


def search(state: str, metric: str, seconds: int) -> Search:
    return _search(state, ["--metric", metric, "--time", str(seconds)], seconds)


def search_for_par(size: int, scramble: str) -> Search:
    """The last answer has the length of `par_answers`."""
    undone = _undo(scramble)
    stage: Json = {"goal": "the scramble undone", "moves": undone, "count": cube.count(undone)}
    yield {"count": stage["count"], "shortest": False, "stages": [stage]}
    yield from _search(cube.apply(cube.solved(size), scramble), _PAR_OPTIONS, 0, stage["count"])


def is_built(size: int) -> bool:
    """The solver opens all of a size's tables even for the solved cube, which takes no search."""
    if not _BINARY.exists():
        return False
    command: list[str | Path] = [_BINARY, "--tables", _TABLES, "--width", "1", cube.solved(size)]
    return subprocess.run(command, capture_output=True).returncode != _NOT_BUILT


def require_built(sizes: Iterable[int]) -> None:
    if missing := [size for size in sorted(set(sizes)) if not is_built(size)]:
        raise NotBuilt(*missing)


def build(size: int) -> Generator[str | None, None, None]:
    """Compiles and makes tables. Gives each line of progress, and pulses. Closing it stops it."""
    command = [sys.executable, *_build_command(size), "--verify"]
    with _in_the_background(command, stderr=subprocess.STDOUT) as process:
        for line in _records(process, b"\n"):
            yield line and _without_paths(line)
        if process.wait():
            raise Problem("the solver could not be built")


def _search(state: str, options: list[str], seconds: int, best: float = float("inf")) -> Search:
    """Reads the records that `src/cli/delivery.hpp` describes."""
    if not _BINARY.exists():
        raise NotBuilt(size_of(state))
    give_up = time.monotonic() + seconds + _OVERRUN_SECONDS
    command = [_BINARY, "--tables", _TABLES, "--channel", "1", "--json", *options, state]
    with _in_the_background(command, stderr=subprocess.PIPE) as process:
        for record in _records(process, b"\0"):
            kind, _, rest = (record or "").partition(" ")
            answer = json.loads(rest.partition(" ")[2]) if kind in ("better", "final") else None
            if answer and answer["count"] <= best:
                best = answer["count"]
                yield {name: answer[name] for name in ("count", "shortest", "stages")}
            else:
                yield None
            if kind == "final":
                return
            if time.monotonic() > give_up:
                raise Problem("the solver took too long, and was stopped")
        cause = _without_paths(process.communicate()[1].decode().strip())
    cause = cause.removeprefix("shortcube: ")
    if process.returncode == _NOT_BUILT:
        raise NotBuilt(size_of(state))
    if process.returncode == _BAD_INPUT:
        raise Impossible(cause, _stickers_named(cause, size_of(state)))
    raise Problem(f"the solver failed: {cause or 'it was killed, perhaps for want of memory'}")


def _stickers_named(cause: str, size: int) -> list[int]:
    return [
        (cube.FACES.index(face) * size + int(row) - 1) * size + int(column) - 1
        for face, row, column in _STICKER.findall(cause)
    ]


def _build_command(size: int) -> list[str]:
    return [str(FOLDER / "build.py"), "--size", str(size)]


def _without_paths(text: str) -> str:
    """The page may show it to visitors."""
    return text.replace(f"{FOLDER}/", "")


@contextmanager
def _in_the_background(command: Sequence[Any], stderr: int) -> Iterator[subprocess.Popen[bytes]]:
    """A process that gives way to the service, and ends with the block, children and all."""
    with subprocess.Popen(
        ["nice", *command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=stderr,
        process_group=0,
    ) as process:
        try:
            yield process
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)


def _records(process: subprocess.Popen[bytes], ending: bytes) -> Iterator[str | None]:
    """What the process prints, piece by piece, and None for each pulse of silence."""
    assert process.stdout
    unread = b""
    while True:
        if not select.select([process.stdout], [], [], PULSE_SECONDS)[0]:
            yield None
        elif block := os.read(process.stdout.fileno(), 65536):
            *records, unread = (unread + block).split(ending)
            yield from (record.decode(errors="replace") for record in records)
        else:
            return


def _undo(scramble: str) -> str:
    return " ".join(
        move if move.endswith("2") else move[:-1] if move.endswith("'") else move + "'"
        for move in reversed(scramble.split())
    )
