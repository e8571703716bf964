"""The way from Python to the engine."""

import json
import math
import numbers
import os
import shlex
import threading
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any, Literal, Self

from . import _checkout, _engine
from ._engine import Reply

_ADVICE = {
    "moves-as-state": "give them as scramble=",
    "several-states": "give one at a time",
    "face-order": "give that order as face_order=",
    "lower-case": "set lower_case to wide or inner",
    "target-lower-case": "set lower_case to wide or inner",
}


# Text, or what would be written as it: a list of colours, or a dict by number or by face.
State = str | Sequence[Any] | Mapping[Any, Any]


@dataclass(frozen=True)
class Correction:
    """A face of measured colours that was shown turned or out of order, and has been put right."""

    face: str
    given_as: str
    quarters: int  # it has been turned clockwise, after any mirroring
    mirrored: bool


@dataclass(frozen=True)
class Cube:
    state: str  # in capitals and the usual order of faces
    size: int
    doubtful: tuple[int, ...] = ()  # measured colours to look at, as places in what was given
    corrections: tuple[Correction, ...] = ()


class InputError(ValueError):
    """The text is not a legal cube or not moves, or an option is out of range."""

    def __init__(
        self,
        message: str,
        kind: str = "bad-option",
        stickers: Iterable[int] = (),
        likeliest: Cube | None = None,
    ):
        super().__init__(message)
        self.kind = kind  # such as "twisted-corner"
        self.stickers = tuple(stickers)  # those to look at, as places in the state, from 0
        self.likeliest = likeliest  # the best guess at measured colours, for a person to mend


class TableError(RuntimeError):
    """The solver is not built, or its tables are missing, damaged or cannot be written."""


@dataclass(frozen=True)
class Stage:
    goal: str  # for people: the wording may change
    moves: str
    count: int
    name: str = ""  # of the goal, for programs


@dataclass(frozen=True)
class Turn:
    """A move as data: Rw' is Turn("R", (1, 2), -1)."""

    face: str  # a side of the machine, whatever colour is there by now
    layers: tuple[int, ...]  # counted from 1 at that face
    quarters: int  # 1, 2 or -1, clockwise as seen from that face


# Text, or a list of moves, each as text or as data.
Moves = str | Sequence[str | Turn | Mapping[str, Any]]


@dataclass(frozen=True)
class Answer:
    moves: str
    count: int  # rotations are free
    shortest: bool  # proven: no answer in this metric is shorter
    stages: tuple[Stage, ...]
    turns: tuple[Turn, ...] = ()
    held: str | None = None  # the colours that end up on U R F D L B, in the state's letters
    end_state: str = ""
    answers: tuple["Answer", ...] = ()  # if they were asked for: the shortest found, this one first


@dataclass(frozen=True)
class Scramble:
    moves: str
    count: int
    turns: tuple[Turn, ...]
    state: str  # that they make of a solved cube
    seed: int


class Solver:
    """Keeps its tables for many cubes. Several threads may solve with one at once."""

    def __init__(
        self, tables: str | os.PathLike[str] | None = None, *, background: bool = False
    ) -> None:
        """By default the tables are those of build.py, or if installed, in the cache folder.

        In the `background`, its work gives way to other processes.
        """
        folder = tables or _checkout.TABLES
        self.tables = os.path.abspath(folder) if folder else None  # None for the cache folder
        self._background = background
        self._idle: list[_engine.Engine] = []

    def solve(
        self,
        state: State | None = None,
        *,
        scramble: Moves | None = None,
        size: int | None = None,
        target: Moves | None = None,
        any_orientation: bool = False,
        face_order: str = "URFDLB",
        lower_case: Literal["wide", "inner"] | None = None,
        seconds: float = 2,
        width: int = 0,
        within: int = 0,
        answers: int = 0,
        metric: Literal["all", "outer"] = "all",
        memory: int = 0,
        threads: int = 1,
        on_better: Callable[[Answer], object] | None = None,
        stop: threading.Event | None = None,
    ) -> Answer:
        """The shortest answer found in `seconds`, or with a fixed amount of work, `width`.

        `on_better` hears of each shorter answer, on this thread. Setting `stop`, or an answer
        `within` so many moves, ends the search early. `memory` is in bytes. With
        `answers`, the result's own `answers` lists up to that many different ones.
        """
        request = _about_a_cube("solve", state, scramble, size, face_order, lower_case)
        request["target"] = _moves("target", target)
        request["settings"] |= {
            "any_orientation": bool(any_orientation),
            "time": None if width else _number("seconds", seconds),
            "width": _number("width", width),
            "within": _number("within", within),
            "answers": _number("answers", answers),
            "metric": _text("metric", metric),
            "memory": _number("memory", memory),
            "threads": _number("threads", threads),
        }

        def hear(reply: Reply) -> None:
            if on_better and reply["reply"] in ("first", "better"):
                on_better(_answer(reply))

        reply = self._ask(request, hear, stop)
        _pass_on_notes(reply)
        for warning in reply.get("warnings", []):
            message = f"{warning}, so answers may be longer: call make_tables({reply['size']})"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        return _answer(reply)

    def scramble(
        self, size: int = 5, *, seed: int | None = None, number: int = 1, threads: int = 1
    ) -> Scramble:
        """The moves to a uniformly random state: this `number` of the seed's, or a fresh one."""
        request = {
            "request": "scramble",
            "size": _number("size", size),
            "seed": None if seed is None else _number("seed", seed),
            "number": _number("number", number),
            "settings": {"threads": _number("threads", threads)},
        }
        reply = self._ask(request)
        return Scramble(
            reply["moves"], reply["count"], _turns(reply), reply["state"], reply["seed"]
        )

    def read(
        self,
        state: State | None = None,
        *,
        scramble: Moves | None = None,
        size: int | None = None,
        face_order: str = "URFDLB",
        lower_case: Literal["wide", "inner"] | None = None,
    ) -> Cube:
        """The cube that `solve` would be given, if it is legal. Needs no tables."""
        reply = self._ask(_about_a_cube("read", state, scramble, size, face_order, lower_case))
        return _cube(reply)

    def check(self, state: State, *, face_order: str = "URFDLB") -> str:
        """The state in capitals and the usual order of faces, if it is legal. Needs no tables."""
        reply = self._ask(_about_a_cube("read", state, None, None, face_order, None))
        _pass_on_notes(reply)
        return _cube(reply).state

    def sizes(self) -> tuple[int, ...]:
        """The cubes that it can solve, smallest first."""
        try:
            return tuple(each["size"] for each in self._ask({"request": "sizes"})["sizes"])
        except TableError:
            return _checkout.sizes_in_the_source()

    def is_ready(self, size: int) -> bool:
        """Whether this size can be solved at once, with nothing left to compile or to make."""
        try:
            reply = self._ask({"request": "check-tables", "size": _number("size", size)})
        except TableError:
            return False
        return bool(reply["ready"])

    def make_tables(
        self,
        size: int,
        *,
        threads: int = 1,
        on_progress: Callable[[str], object] = lambda _: None,
        stop: threading.Event | None = None,
    ) -> None:
        """Makes those that are missing or damaged; in a checkout, it compiles the solver first.

        `on_progress` hears a line for each step. Setting `stop` leaves the rest for the next call.
        """
        settings = {"threads": _number("threads", threads)}
        request = {"request": "make-tables", "size": _number("size", size), "settings": settings}
        self.close()  # those processes may be of an older build, or hold damaged files
        with suppress(_engine.Abandoned):
            if _checkout.TABLES and not _checkout.compile(on_progress, stop, self._background):
                raise TableError("the solver could not be compiled")
            self._ask(request, lambda reply: on_progress(reply["line"]), stop, patience=0)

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
        request: Reply,
        on_progress: Callable[[Reply], object] = lambda _: None,
        stop: threading.Event | None = None,
        patience: float = 60,
    ) -> Reply:
        """`patience` is the seconds of silence to put up with after a stop."""
        size = request.get("size")

        def hear(reply: Reply) -> None:
            nonlocal size
            size = reply.get("size", size)
            on_progress(reply)

        engine = self._take_engine()
        try:
            reply = engine.ask(request, hear, stop, patience)
        except BaseException:  # such as Ctrl-C: its work must not go on
            engine.end()
            raise
        self._idle.append(engine)
        if "reply" not in reply:  # the binary is older than this source
            raise _not_built()
        if reply["reply"] != "error":
            return reply
        # The size is not known yet if it was the cache folder that could not be filled.
        if reply["kind"] == "tables" and size and request["request"] in ("solve", "scramble"):
            raise TableError(f"{reply['error']}: call make_tables({size:.0f})")
        raise _error(reply)

    def _take_engine(self) -> _engine.Engine:
        while True:
            try:
                engine = self._idle.pop()
            except IndexError:
                if not _engine.BINARY.exists():
                    raise _not_built() from None
                return _engine.Engine(self.tables, self._background)
            if engine.is_usable():
                return engine


def _not_built() -> TableError:
    return TableError(f"not built yet: run python3 {shlex.quote(str(_checkout.BUILD))}")


def _about_a_cube(
    kind: str, state: object, scramble: object, size: object, face_order: object, lower_case: object
) -> Reply:
    return {
        "request": kind,
        "state": _state_text(state),
        "scramble": _moves("scramble", scramble),
        "size": None if size is None else _number("size", size),
        "settings": {
            "face_order": _text("face_order", face_order),
            "lower_case": _text("lower_case", lower_case),
        },
    }


def _state_text(state: object) -> str | None:
    def listed(value: Any) -> object:
        if hasattr(value, "tolist"):  # an array, or one of its numbers
            return value.tolist()
        raise TypeError(f"it holds {type(value).__name__}")

    if state is None or isinstance(state, str):
        return state
    try:
        return json.dumps(state, default=listed)
    except (TypeError, ValueError, RecursionError) as fault:
        raise InputError(f"state must be a str, a list or a dict: {fault}", "not-text") from None


def _moves(name: str, moves: object) -> object:
    if not isinstance(moves, list | tuple):
        return _text(name, moves)
    try:
        return json.loads(json.dumps(moves, default=asdict, allow_nan=False))
    except (TypeError, ValueError, RecursionError):
        raise InputError(f"each move of {name} must be a str or a Turn", "not-text") from None


def _text(name: str, value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    raise InputError(f"{name} must be a str, not {type(value).__name__}", "not-text")


def _number(name: str, value: object) -> float:
    if isinstance(value, numbers.Real) and 0 <= float(value) < math.inf:
        return float(value)
    raise InputError(f"{name} takes a number that is not negative, not {value!r:.40}")


def _cube(reply: Reply) -> Cube:
    corrections = tuple(Correction(**each) for each in reply.get("corrections", ()))
    size = math.isqrt(len(reply["state"]) // 6)
    return Cube(reply["state"], size, tuple(reply.get("doubtful", ())), corrections)


def _pass_on_notes(reply: Reply) -> None:
    """To a caller who gets no Cube, and so would not learn of a doubt or a correction."""
    for note in reply.get("notes", ()):
        warnings.warn(note, RuntimeWarning, stacklevel=3)


def _answer(reply: Reply) -> Answer:
    stages = tuple(Stage(**stage) for stage in reply["stages"])
    return Answer(
        reply["moves"],
        reply["count"],
        reply["shortest"],
        stages,
        _turns(reply),
        reply["held"],
        reply["end_state"],
        tuple(map(_answer, reply.get("answers", ()))),
    )


def _turns(reply: Reply) -> tuple[Turn, ...]:
    return tuple(Turn(t["face"], tuple(t["layers"]), t["quarters"]) for t in reply["turns"])


def _error(reply: Reply) -> Exception:
    others = {"tables": TableError, "memory": MemoryError, "failure": RuntimeError}
    kind, message = reply["kind"], reply["error"]
    if kind in others:
        return others[kind](message)
    advised = f"{message}: {_ADVICE[kind]}" if kind in _ADVICE else message
    return InputError(
        advised,
        kind,
        reply["stickers"],
        _cube(reply["likeliest"]) if "likeliest" in reply else None,
    )
