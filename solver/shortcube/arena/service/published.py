"""Reading results out of a database of any version, a row at a time, past any damage."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import suppress

from ..base.jsontext import Json, canonical
from .database import Database

# What every result has, and readers of results rely on.
_FIELDS = {
    **dict.fromkeys(["result_id", "run_id", "round_id", "match_id", "submitter", "league"], str),
    **dict.fromkeys(["verification", "failure", "started_at", "scramble"], str),
    **dict.fromkeys(["signing_key_id", "signature"], str),
    **dict.fromkeys(["size", "elapsed_ms", "move_count", "tool_call_count"], int),
    **dict.fromkeys(["warmup", "success"], bool),
    "metadata": dict,
}
_DAMAGE = (sqlite3.DatabaseError, ValueError, TypeError, LookupError)


class Published:
    """The results of finished matches: the public ones, or all of one owner's.

    `match_id` narrows them to one match, and `board` to those that count for that board.
    """

    def __init__(
        self,
        database: Database,
        owner: str | None,
        match_id: str | None,
        board: Json | None,
    ) -> None:
        self._database, self._owner, self._match_id, self._board = database, owner, match_id, board
        self.unreadable: list[str] = []  # what the latest pass had to leave out

    def __iter__(self) -> Iterator[Json]:
        self.unreadable = []
        for row in _rows(self._database, self._match_id):
            try:
                result = _result(self._database, row) if self._is_published(row) else None
            except _DAMAGE:
                self.unreadable.append(self._name(row))
                continue
            if result and self._is_on_the_board(result):
                yield result

    def _is_published(self, row: int) -> bool:
        [published] = self._database.column(
            """SELECT NOT open AND coalesce(owner = ?, public)
            FROM results JOIN matches USING (match_id) WHERE results.rowid = ?""",
            self._owner,
            row,
        )
        return bool(published)

    def _is_on_the_board(self, result: Json) -> bool:
        own = result | {"result_class": result["verification"]}
        return not self._board or (
            not result["warmup"] and all(own.get(k) == v for k, v in self._board.items())
        )

    def _name(self, row: int) -> str:
        """By its run, which either the table or an index may still know."""
        for source in ("results", "results INDEXED BY sqlite_autoindex_results_1"):
            with suppress(*_DAMAGE):
                [run_id] = self._database.column(
                    f"SELECT run_id FROM {source} WHERE rowid = ?", row
                )
                return f"the result of run {run_id!a:.40}"
        return f"the result in row {row}"


def signer_id(database: Database) -> str | None:
    """The id of the key that signed the latest results that can be read, if there are any."""
    with suppress(sqlite3.DatabaseError):
        latest = database.column("SELECT rowid FROM results ORDER BY rowid DESC LIMIT 9")
        named = []
        for row in latest:
            with suppress(*_DAMAGE):
                named.append(str(_result(database, row)["signing_key_id"]))
        return max(named, key=named.count, default=None)  # one of them may be damaged just there
    return None


def _rows(database: Database, match_id: str | None) -> list[int]:
    """From the index, which holds no bodies; or from the table, if the index is what is damaged."""
    where, values = ("WHERE match_id = ?", [match_id]) if match_id else ("", [])
    query = f"SELECT rowid FROM results {{}} {where}"
    try:
        return sorted(database.column(query.format("INDEXED BY results_by_match"), *values))
    except sqlite3.DatabaseError:
        return database.column(query.format("NOT INDEXED"), *values)


def _result(database: Database, row: int) -> Json:
    [body] = database.column("SELECT body FROM results WHERE rowid = ?", row)
    result: Json = json.loads(body)
    if not all(isinstance(result[name], kind) for name, kind in _FIELDS.items()):
        raise TypeError("a field is of the wrong kind")
    if "\\ud" in body:
        canonical(result)  # half of a character cannot be written out
    return result
