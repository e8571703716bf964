"""Putting tasks to a model, several at a time, and keeping each reply."""

import fcntl
import math
import queue
import statistics
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..base.jsontext import Json, compact, parse
from ..base.problem import Problem
from ..outbound.chat import Endpoint, EndpointUnusable, RequestFailed
from .reply import text_of
from .scoring import score

VERSION = 1
_ROW_START = b'{"version":%d,"settings":' % VERSION


class Journal:
    """A file of scored replies, a line each. It may hold those of other models and tasks too."""

    def __init__(self, path: Path, settings: Json) -> None:
        self._settings = settings
        self._scores: dict[str, dict[str, float]] = {}
        self._file = path.open("a+b")
        try:
            self._load(path)
        except BaseException:
            self.close()
            raise

    def score_of(self, task: Json) -> dict[str, float] | None:
        return self._scores.get(_key(task))

    def add(self, task: Json, outcome: Json) -> None:
        scores = score(outcome["reply"], task["info"])
        row = {"version": VERSION, "settings": self._settings} | task | outcome | scores
        self._file.write(compact(row).encode() + b"\n")
        self._file.flush()
        self._scores[_key(task)] = scores

    def close(self) -> None:
        self._file.close()

    def _load(self, path: Path) -> None:
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Problem(f"another eval is writing to {path}") from None
        self._file.seek(0)
        line = b"\n"
        for number, line in enumerate(self._file, 1):
            try:
                if line.strip():
                    self._remember(parse(line))
            except (ValueError, LookupError, TypeError):
                if line.endswith(b"\n") or not _ROW_START.startswith(line[: len(_ROW_START)]):
                    raise Problem(
                        f"{path}, line {number}: not a reply saved by this version of eval;"
                        " choose another --output"
                    ) from None
                self._file.truncate(self._file.tell() - len(line))  # a write that was cut short
                return
        if not line.endswith(b"\n"):
            self._file.write(b"\n")

    def _remember(self, row: Json) -> None:
        if row["version"] != VERSION:
            raise ValueError("another version")
        if row["settings"] == self._settings:
            self._scores[_key(row)] = score(row["reply"], row["info"])


def ask(
    endpoint: Endpoint, tasks: Sequence[Json], jobs: int
) -> Iterator[tuple[Json, Json | RequestFailed]]:
    """Each task with its reply or its failure, as they come. An unusable endpoint ends it.

    The threads are daemons, unlike an executor's, so Ctrl-C does not wait for a slow model.
    """
    waiting = iter(tasks)
    unusable = threading.Event()
    finished: queue.SimpleQueue[tuple[Json, Json | RequestFailed] | None] = queue.SimpleQueue()

    def work() -> None:
        try:
            while not unusable.is_set() and (task := next(waiting, None)):
                try:
                    finished.put((task, _outcome(endpoint, task)))
                except RequestFailed as failure:
                    if isinstance(failure, EndpointUnusable):
                        unusable.set()
                    finished.put((task, failure))
        finally:
            finished.put(None)

    for _ in range(jobs):
        threading.Thread(target=work, daemon=True).start()
    for _ in range(jobs):
        yield from iter(finished.get, None)


def mean_and_error(values: Sequence[float]) -> str:
    if len(values) < 2:
        return f"{values[0]:.3f}" if values else "-"
    error = statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.fmean(values):.3f} ± {error:.3f}"


def _outcome(endpoint: Endpoint, task: Json) -> Json:
    completion = endpoint.complete(task["prompt"])
    try:
        reply = text_of(completion.message)
    except ValueError as error:
        raise RequestFailed(str(error)) from None
    return {"reply": reply, "finish_reason": completion.finish_reason, "usage": completion.usage}


def _key(task: Json) -> str:
    """A saved reply stands only for the very question that it answered."""
    return compact([task["info"]["id"], task["prompt"]])
