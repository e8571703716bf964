"""Checking an export, a result at a time, so that a file of any length fits in memory."""

import csv
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from ..base.jsontext import Json
from ..base.problem import Problem
from . import export
from .signing import is_genuine

_BLOCK = 1 << 16  # characters read at a time
_LONGEST_VALUE = 1 << 27  # more than a result can hold, or the pars of millions of rounds
_NOT_SPACE = re.compile(r"\S")

_Entry = tuple[Any, Json]  # what should be a result, and the cells beside it in a CSV file


class Check:
    """Iterating gives what is wrong with each result that does not verify."""

    def __init__(self, file: TextIO, public_key: bytes) -> None:
        self._file, self._public_key = file, public_key
        self.count = 0
        self._seen: set[str] = set()
        self._links: set[str | None] = set()
        self._needed: dict[str, str] = {}  # links that a result follows, and its match

    @property
    def matches_with_gaps(self) -> list[str]:
        return sorted({match for link, match in self._needed.items() if link not in self._links})

    def __iter__(self) -> Iterator[str]:
        try:
            for result, cells in _entries(self._file):
                self.count += 1
                if fault := self._fault(result, cells):
                    yield f"result {self.count}: {fault}"
        except (ValueError, RecursionError, csv.Error) as error:
            where = f" after result {self.count}" if self.count else ""
            raise Problem(f"not an export as the arena wrote it{where}: {error!s:.200}") from None

    def _fault(self, result: Any, cells: Json) -> str | None:
        if not (isinstance(result, dict) and is_genuine(result, self._public_key)):
            return "altered, or not signed by this key"
        if result["result_id"] in self._seen:
            return "a copy of an earlier one"
        self._seen.add(result["result_id"])
        self._links.add(result.get("event_hash"))
        if (previous := result.get("previous_event_hash")) and previous not in self._links:
            self._needed[previous] = result["match_id"]
        for name, signed in export.cells(result).items() if cells else []:
            cell = cells.get(name, signed if name in export.ADDED_COLUMNS else "")
            if isinstance(result.get(name), bool):
                cell = cell.lower()  # a spreadsheet writes TRUE, and pandas True
            if cell != signed:
                return f"{name} is not what was signed"
        return None


def _entries(file: TextIO) -> Iterator[_Entry]:
    text = _JsonText(file)
    return _json_entries(text) if text.peek() == "{" else _csv_entries(text.lines())


def _json_entries(text: "_JsonText") -> Iterator[_Entry]:
    names = set()
    for _ in text.items("{", "}"):
        name = text.value()
        text.take(":")
        if name == "results":
            yield from ((text.value(), {}) for _ in text.items("[", "]"))
        elif name == "export_version":
            _require_version(text.value())
        else:
            text.value()
        names.add(str(name))
    if text.peek():
        raise ValueError("more follows its end")
    if not names >= {"export_version", "results"}:
        raise ValueError("it lacks export_version or results")


def _csv_entries(lines: Iterable[str]) -> Iterator[_Entry]:
    csv.field_size_limit(_LONGEST_VALUE)
    reader = csv.DictReader(lines, restval="")
    if not {"export_version", "signed_result"} <= set(reader.fieldnames or []):
        raise ValueError("it is neither a JSON object nor CSV with a signed_result column")
    for row in filter(lambda row: any(str(cell).strip() for cell in row.values()), reader):
        if row["export_version"].isdecimal():
            _require_version(int(row["export_version"]))
        try:
            result = json.loads(row["signed_result"])
        except ValueError:
            result = None
        yield result, row


def _require_version(version: object) -> None:
    if version != export.VERSION:
        raise Problem(
            f"the export is of version {version!a:.20}; this arena reads {export.VERSION}"
        )


class _JsonText:
    """JSON that is read as it is needed, however it is laid out in lines."""

    def __init__(self, file: TextIO) -> None:
        self._file, self._text, self._at = file, "", 0

    def peek(self) -> str:
        """The next character but white space, or nothing at the end."""
        while not (found := _NOT_SPACE.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_more():
                return ""
        self._at = found.start()
        return found.group()

    def take(self, mark: str) -> None:
        if self.peek() != mark:
            raise ValueError(f"expected {mark}" if self.peek() else "it is cut short")
        self._at += 1

    def items(self, opening: str, closing: str) -> Iterator[None]:
        """Stops before each item, for the caller to read it."""
        self.take(opening)
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self.take(",")
                yield
        self.take(closing)

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = json.JSONDecoder().raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                if not self._read_more():
                    raise ValueError(error.msg) from None
                continue
            if end < len(self._text) or not self._read_more():  # a number may go on
                self._at = end
                return value

    def lines(self) -> Iterator[str]:
        """All the rest, for what is not JSON after all."""
        begun = self._text[self._at :] + self._file.readline(_LONGEST_VALUE)
        rest = iter(lambda: self._file.readline(_LONGEST_VALUE), "")
        return itertools.chain(re.findall(r"[^\n]*\n|[^\n]+", begun), rest)

    def _read_more(self) -> bool:
        """As much again as is unread, so that a long value is parsed only a few times."""
        unread = len(self._text) - self._at
        more = self._file.read(max(_BLOCK, unread)) if unread < _LONGEST_VALUE else ""
        if more:
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)
