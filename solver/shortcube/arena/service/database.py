"""The SQLite file: its tables, its version and its transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from ..base.problem import Problem

VERSION = 1

# A `body` is JSON. The columns beside it repeat what queries look for.
_SCHEMA = f"""
BEGIN;
CREATE TABLE identities (name TEXT PRIMARY KEY, role TEXT NOT NULL);
CREATE TABLE access_tokens (digest TEXT PRIMARY KEY, name TEXT NOT NULL, expires_at INT NOT NULL);

CREATE TABLE matches (
    match_id TEXT PRIMARY KEY, owner TEXT NOT NULL, public INT NOT NULL, open INT NOT NULL,
    entry_deadline INT, body TEXT NOT NULL);
CREATE INDEX open_matches ON matches (owner) WHERE open;
CREATE INDEX waiting_matches ON matches (entry_deadline) WHERE entry_deadline IS NOT NULL;

-- A run's deadline is null once it has ended.
CREATE TABLE runs (
    run_id TEXT PRIMARY KEY, process TEXT NOT NULL, deadline INT, body TEXT NOT NULL);
CREATE INDEX active_runs ON runs (process, deadline) WHERE deadline IS NOT NULL;
CREATE TABLE calls (
    run_id TEXT, number INT, body TEXT NOT NULL, PRIMARY KEY (run_id, number)) WITHOUT ROWID;

CREATE TABLE results (run_id TEXT PRIMARY KEY, match_id TEXT NOT NULL, body TEXT NOT NULL);
CREATE INDEX results_by_match ON results (match_id);
CREATE TRIGGER results_never_change BEFORE UPDATE ON results
    BEGIN SELECT RAISE(ABORT, 'results never change'); END;

CREATE TABLE standings (
    standing INTEGER PRIMARY KEY, board TEXT NOT NULL, competitor TEXT NOT NULL,
    attempts INT NOT NULL DEFAULT 1, completed INT NOT NULL DEFAULT 0,
    total_ms INT NOT NULL DEFAULT 0, median_ms REAL, UNIQUE (board, competitor));
CREATE INDEX ranking ON standings (board, 1.0 * completed / attempts DESC, median_ms);
CREATE TABLE solves (
    standing INT, elapsed_ms INT, run_id TEXT,
    PRIMARY KEY (standing, elapsed_ms, run_id)) WITHOUT ROWID;

PRAGMA user_version = {VERSION};
COMMIT;
"""


class Database:
    def __init__(self, path: Path, is_snapshot: bool = False) -> None:
        self.turn = threading.Lock()  # threads share the connection; a lone read needs only this
        self._path = path
        self._connection = sqlite3.connect(
            path, timeout=30, isolation_level=None, check_same_thread=False
        )
        try:
            if is_snapshot:
                self.run("BEGIN")
            else:
                self._prepare()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """One at a time, across threads and processes. An exception undoes it all."""
        with self.turn, self._connection:
            self.run("BEGIN IMMEDIATE")
            yield

    def snapshot(self) -> "Database":
        """A connection for reading. It sees one moment until it is closed, and holds nobody up."""
        return Database(self._path, is_snapshot=True)

    def run(self, statement: str, *values: object) -> sqlite3.Cursor:
        return self._connection.execute(statement, values)

    def column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self.run(query, *values)]

    def value(self, query: str, *values: object) -> Any:
        """The first row's first value, or None."""
        return next(iter(self.column(query, *values)), None)

    def write_back(self) -> None:
        """Put what is committed on the disk, beside any transaction, so that none has to wait."""
        with closing(sqlite3.connect(self._path)) as connection:
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def close(self) -> None:
        with self.turn:
            self._connection.close()

    def _prepare(self) -> None:
        try:
            version = self.value("PRAGMA user_version")
        except sqlite3.DatabaseError as error:
            raise Problem(f"{self._path}: {error}") from None
        if version > VERSION:
            raise Problem(f"{self._path} is of version {version}; this arena reads up to {VERSION}")
        # A commit is then with the system, so it outlives the process, but waits for no disk.
        self.run("PRAGMA journal_mode = WAL")
        self.run("PRAGMA synchronous = NORMAL")
        self.run("PRAGMA wal_autocheckpoint = 10000")  # pages; `write_back` usually comes first
        if not version:
            self._connection.executescript(_SCHEMA)
