"""The file in which `eval` keeps replies, of any number of models and tasks."""

import fcntl
import json
import os
import re
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TextIO

from ..base.jsontext import Json, compact
from ..base.problem import Problem
from . import rows, scoring

VERSION = 1
_ROW_START = f'{{"version":{VERSION},"settings":'

Tell = Callable[[str], None]


def saved(file: TextIO, name: object, tell: Tell) -> Iterator[Json]:
    """Each row, scored afresh. `tell` hears of bad lines, and of scores that are out of date."""
    good = earlier = changed = 0
    ours = False
    faults = []
    for number, line in rows.lines(file):
        ours |= _starts_a_row(line)
        try:
            row = _checked({"sample": 1} | rows.read(line))
            fresh = rows.scored(row)
        except ValueError as error:
            faults.append(f"{name}, line {number}, is passed over: {error}")
            continue
        good += 1
        if row.get("reward_version") != scoring.VERSION:
            earlier += 1
            changed += row.get("reward") != fresh["reward"]
        yield fresh
    if faults and not (good or ours):
        raise Problem(f"{name} holds no reply saved by this version of eval")
    for fault in faults:
        tell(fault)
    if earlier:
        tell(
            f"{name}: {earlier} of its replies were saved under another reading of answers. They"
            f" are scored again here, which changes {changed}. Their lines keep the old scores;"
            " the score command prints the file with today's."
        )


def question(task: Json) -> str:
    """A saved reply stands only for the very question that it answered."""
    # The cube stands for its picture, which two builds of zlib may compress to different bytes.
    prompt = re.sub(r'"data:image/[^"]*"', "", compact(task["prompt"]))
    return compact([task["info"]["id"], task["info"]["state"], prompt])


def model_of(settings: Json) -> str:
    """The same for the same model, address and request."""
    return json.dumps(settings, sort_keys=True)


class Journal:
    """Adds to the file, and knows what it holds."""

    def __init__(self, path: Path, tell: Tell) -> None:
        self._rows: dict[tuple[str, str, int], Json] = {}
        self._file = path.open("a+b")
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            with path.open(encoding="utf-8-sig", errors=rows.DECODING) as file:
                for row in saved(file, path, tell):
                    self._remember(row)
            self._end_last_line()
        except BlockingIOError:
            self.close()
            raise Problem(f"another eval is writing to {path}") from None
        except BaseException:
            self.close()
            raise

    def find(self, settings: Json, task: Json, sample: int) -> Json | None:
        """The saved row, held to this task's par, which a later solver may have lowered."""
        key = _key(settings, task, sample)
        if (row := self._rows.get(key)) and row["info"] != task["info"]:
            row = self._rows[key] = rows.scored(row | task | {"progress": None})
        return row

    def add(self, settings: Json, row: Json) -> None:
        row = {"version": VERSION, "settings": settings, **row}
        self._file.write(compact(row).encode() + b"\n")
        self._file.flush()
        self._remember(row)

    def close(self) -> None:
        self._file.close()

    def _remember(self, row: Json) -> None:
        row.pop("reasoning", None)  # the bulk of a file, and of no use here
        self._rows.setdefault(_key(row["settings"], row, row["sample"]), row)

    def _end_last_line(self) -> None:
        """What a write that was cut short has left is dropped; any other last line is ended."""
        self._file.seek(0)
        [last] = deque(self._file, maxlen=1) or [b"\n"]
        if last.endswith(b"\n"):
            return
        text = last.decode(errors=rows.DECODING)
        try:
            rows.read(text)
        except ValueError:
            if _starts_a_row(text):
                self._file.truncate(self._file.seek(-len(last), os.SEEK_END))
                return
        self._file.write(b"\n")


def _starts_a_row(line: str) -> bool:
    return _ROW_START.startswith(line.strip("\0")[: len(_ROW_START)])


def _checked(row: Json) -> Json:
    settings, info = row.get("settings"), row.get("info")
    if not (
        row.get("version") == VERSION
        and isinstance(settings, dict)
        and isinstance(settings.get("model"), str)
        and isinstance(info, dict)
        and isinstance(info.get("id"), str)
        and isinstance(row.get("prompt"), list)
        and isinstance(row["sample"], int)
    ):
        raise ValueError("it is not a reply saved by this version of eval")
    return row


def _key(settings: Json, task: Json, sample: int) -> tuple[str, str, int]:
    return model_of(settings), question(task), sample
