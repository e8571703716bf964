"""The page's solver: when it is on, whose turn it is, and building it."""

import re
import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from contextlib import closing

from ...library import InputError, Solver, TableError
from ..base.jsontext import Json
from . import readiness, reading, watching

MAX_WAITING = 4
MAX_READERS = 2
MAX_SECONDS = 60
_KEPT_LINES = 6

_OFF = {
    "remote": "The solver is off, because others can reach this service."
    " Its operator can turn it on with serve --solver on.",
    "operator": "The operator has turned the solver off.",
    "ranked": "The solver is off while a ranked match is open.",
}


class Desk:
    def __init__(self, off_because: str | None, ranked_match_is_open: Callable[[], bool]) -> None:
        self._off_because = off_because
        self._ranked_match_is_open = ranked_match_is_open
        self._changed = threading.Condition()
        self._queue: list[object] = []  # the first is at work
        self._build: _Build | None = None
        self._built: set[int] = set()  # sizes found ready, which need not be tried again
        self._damaged: set[int] = set()  # which only a search finds out, and a build mends
        self._inspection = threading.Lock()
        self._readers = threading.BoundedSemaphore(MAX_READERS)

    def status(self, size: int) -> Json:
        """While another size's tables are being made, one that has none must wait for that."""
        if off := self._why_off():
            return {"state": "off", "message": off}
        build = self._build
        busy = build is not None and build.is_alive()
        own = build is not None and build.size == size
        if not (busy and own) and self._is_built(size):
            return {"state": "ready"}
        progress = build.progress() if build and (busy or (own and build.failed)) else {}
        return {"state": "building" if busy else "unbuilt", **progress}

    def start_build(self, size: int) -> None:
        """It goes on without the page, so that a reload does not lose minutes of work."""
        with self._changed:
            if self.status(size)["state"] == "unbuilt":
                self._damaged.discard(size)
                self._build = _Build(size)
                self._build.start()

    def read(self, asked: Json) -> Json:
        """It takes milliseconds and no tables, so it does not wait behind the searches."""
        if off := self._why_off():
            return {"off": off}
        with self._readers:
            try:
                return reading.read(**asked)
            except (TableError, RuntimeError):
                return {"off": "The solver is not built yet."}

    def close(self) -> None:
        if build := self._build:
            build.unwanted.set()
            build.join()

    def attend(self, size: int, search: watching.Search) -> Generator[Json, None, None]:
        """What becomes of a search, with an event at least every pulse. Closing this ends it."""
        ticket = object()
        with self._changed:
            admitted = len(self._queue) <= MAX_WAITING
            if admitted:
                self._queue.append(ticket)
        if not admitted:
            yield _event("busy", message="Too many cubes are waiting. Try again in a minute.")
            return
        try:
            with closing(self._events(ticket, size, search)) as events:
                while not (off := self._why_off()):  # a ranked match ends a search under way too
                    if (event := next(events, None)) is None:
                        return
                    yield event
            yield _event("off", message=off)
        finally:
            with self._changed:
                self._queue.remove(ticket)
                self._changed.notify_all()

    def _events(
        self, ticket: object, size: int, search: watching.Search
    ) -> Generator[Json, None, None]:
        while ahead := self._wait_a_pulse(ticket):
            yield _event("waiting", ahead=ahead)
        try:
            with closing(search):
                if not self._is_built(size):  # or an installed solver would make them unasked
                    raise TableError
                for answer in search:
                    yield _event("better", answer=answer) if answer else _event("searching")
            yield _event("done")
        except InputError as fault:
            stickers = list(fault.stickers)
            yield _event("impossible", cause=fault.kind, message=str(fault), stickers=stickers)
        except TableError:
            self._built.discard(size)
            if readiness.is_built(size):
                self._damaged.add(size)
            message = (
                f"The {size}×{size}'s tables are missing or damaged. Solve my cube can make them."
            )
            yield _event("unbuilt", message=message)
        except (MemoryError, RuntimeError) as fault:
            yield _event("failed", message=f"the solver failed: {_without_folders(str(fault))}")

    def _wait_a_pulse(self, ticket: object) -> int:
        """How many are still ahead."""
        with self._changed:
            self._changed.wait_for(lambda: self._queue[0] is ticket, watching.PULSE_SECONDS)
            return self._queue.index(ticket)

    def _is_built(self, size: int) -> bool:
        with self._inspection:
            if size not in self._built | self._damaged and readiness.is_built(size):
                self._built.add(size)
            return size in self._built

    def _why_off(self) -> str | None:
        if self._off_because:
            return _OFF[self._off_because]
        return _OFF["ranked"] if self._ranked_match_is_open() else None


class _Build(threading.Thread):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.unwanted = threading.Event()
        self.size = size
        self.failed = False
        self._began = time.monotonic()
        self._steps = 0
        self._lines: deque[str] = deque(maxlen=_KEPT_LINES)

    def run(self) -> None:
        try:
            with Solver(background=True) as solver:
                solver.make_tables(self.size, on_progress=self._hear, stop=self.unwanted)
        except (TableError, MemoryError, RuntimeError, OSError) as fault:
            self._lines.append(_without_folders(str(fault)))
            self.failed = True

    def _hear(self, line: str) -> None:
        self._steps += 1
        self._lines.append(_without_folders(line))

    def progress(self) -> Json:
        elapsed_ms = round(1000 * (time.monotonic() - self._began))
        lines = list(self._lines)
        return {"size": self.size, "steps": self._steps, "elapsed_ms": elapsed_ms, "lines": lines}


def _without_folders(text: str) -> str:
    """The page may show it to visitors."""
    return re.sub(r"(?<!\w)/[^:\n]*/", "", text)


def _event(kind: str, **details: object) -> Json:
    return {"kind": kind, **details}
