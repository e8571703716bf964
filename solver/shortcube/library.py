"""The way from Python to the engine."""

import os
import re
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, Self

from . import _engine

_MEGABYTE = 1_000_000
_MOST_MEMORY = 10**12
_KEYWORDS = {"--time": "seconds", "--scramble": "scramble="}  # where they differ from an option


class InputError(ValueError):
    """The text is not a legal cube or not moves, or an option is out of range."""

    def __init__(self, message: str, kind: str = "bad-option", stickers: Iterable[int] = ()):
        super().__init__(message)
        self.kind = kind  # such as "twisted-corner"
        self.stickers = tuple(stickers)  # those to look at, as places in the state, from 0


class TableError(RuntimeError):
    """The solver is not built, or its tables are missing, stale or cannot be written."""


@dataclass(frozen=True)
class Stage:
    goal: str  # for people: the wording may change
    moves: str
    count: int


@dataclass(frozen=True)
class Answer:
    moves: str
    count: int  # rotations are free
    shortest: bool  # proven: no answer in this metric is shorter
    stages: tuple[Stage, ...]


class Solver:
    """Keeps its tables for many cubes. Several threads may solve with one at once."""

    def __init__(self, tables: str | os.PathLike[str] | None = None) -> None:
        """By default the tables are those of build.py, or if installed, in the cache folder."""
        if not _engine.BINARY.exists():
            raise TableError(f"not built yet: run python3 {_engine.SOURCES / 'build.py'}")
        folder = tables or _engine.TABLES
        self._tables = folder and os.path.abspath(folder)
        self._idle: list[_engine.Engine] = []

    def solve(
        self,
        state: str | None = None,
        *,
        scramble: str | None = None,
        size: int | None = None,
        target: str | None = None,
        any_orientation: bool = False,
        face_order: str = "URFDLB",
        lower_case: Literal["wide", "inner"] | None = None,
        seconds: float = 2,
        width: int = 0,
        within: int = 0,
        metric: Literal["all", "outer"] = "all",
        memory: int = 0,
        threads: int = 1,
        on_better: Callable[[Answer], object] | None = None,
        stop: threading.Event | None = None,
    ) -> Answer:
        """The shortest answer found in `seconds`, or with a fixed amount of work, `width`.

        `on_better` hears of each shorter answer, on this thread. Setting `stop`, or an answer
        `within` so many moves, ends the search early. `memory` is in bytes.
        """
        if not 0 <= memory <= _MOST_MEMORY:
            raise InputError("memory must be from 0 to 1e12 bytes")
        request = {
            "state": state,
            "scramble": scramble,
            "target": target,
            "--size": size,
            "--any-orientation": bool(any_orientation) or None,
            "--face-order": face_order,
            "--lower-case": lower_case,
            "--time": None if width else seconds,
            "--width": width or None,
            "--within": within or None,
            "--metric": metric,
            "--memory": max(memory / _MEGABYTE, 1) if memory else None,
            "--threads": threads,
        }
        reply = self._ask(request, lambda found: on_better and on_better(_answer(found)), stop)
        return _answer(reply)

    def check(self, state: str, *, face_order: str = "URFDLB") -> str:
        """The state in capitals and the usual order of faces, if it is legal. Needs no tables."""
        request = {"state": state, "--face-order": face_order, "--check": True}
        return str(self._ask(request, lambda _: None, None)["state"])

    def close(self) -> None:
        """Gives back the memory. A later call takes it again."""
        while self._idle:
            self._idle.pop().end()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _ask(
        self,
        request: _engine.Record,
        on_interim: Callable[[_engine.Record], object],
        stop: threading.Event | None,
    ) -> _engine.Record:
        words = {
            name: value if value is True else str(value)
            for name, value in (request | {"--tables": self._tables}).items()
            if value is not None
        }
        engine = self._take_engine()
        try:
            reply = engine.ask(words, on_interim, stop)
        except BaseException:  # such as Ctrl-C: its search must not go on
            engine.end()
            raise
        self._idle.append(engine)
        if "error" in reply:
            raise _error(reply)
        return reply

    def _take_engine(self) -> _engine.Engine:
        while True:
            try:
                engine = self._idle.pop()
            except IndexError:
                return _engine.Engine()
            if engine.is_usable():
                return engine


def _answer(record: _engine.Record) -> Answer:
    stages = tuple(Stage(each["goal"], each["moves"], each["count"]) for each in record["stages"])
    return Answer(record["moves"], record["count"], record["shortest"], stages)


def _error(record: _engine.Record) -> Exception:
    others = {"tables": TableError, "memory": MemoryError, "failure": RuntimeError}
    if record["kind"] in others:
        return others[record["kind"]](record["error"])
    message = re.sub(
        r"--(?!batch)\w[\w-]*",
        lambda option: _KEYWORDS.get(option[0], option[0][2:].replace("-", "_")),
        record["error"],
    )
    return InputError(message, record["kind"], record["stickers"])
