"""The SQLite file: its tables, its version and its transactions."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..base.problem import Problem
from .folder import PATIENCE_SECONDS

# A `body` is JSON. The columns beside it repeat what queries look for.
_FIRST_TABLES = """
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
"""

# Each step makes the next version from the one before.
_STEPS = [
    _FIRST_TABLES,
    """
    ALTER TABLE standings ADD COLUMN voided INT NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD COLUMN anonymous INT NOT NULL DEFAULT 0;
    CREATE TABLE signer (public_key BLOB NOT NULL);
    """,
]
VERSION = len(_STEPS)


class Newer(Problem):
    """A later arena wrote the database."""


class Database:
    def __init__(self, path: Path, options: str = "mode=rw") -> None:
        """Opens the file, and changes nothing. `options` are those of an SQLite URI."""
        self.turn = threading.Lock()  # threads share the connection: hold this to use it
        self.path = path
        self._connection = sqlite3.connect(
            f"{path.absolute().as_uri()}?{options}",
            uri=True,
            timeout=PATIENCE_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        try:
            if "vfs=unix-none" in options:
                self.run("PRAGMA locking_mode = EXCLUSIVE")  # which needs no -shm file
            if (version := self.version) > VERSION:
                raise Newer(f"{path} is of version {version}; this arena reads up to {VERSION}")
        except BaseException as error:
            self.close()
            if isinstance(error, sqlite3.DatabaseError):
                raise Problem(f"{path}: {error}") from None
            raise

    @classmethod
    def for_reading(cls, path: Path) -> "Database":
        """It sees one moment until it is closed, holds nobody up, and leaves no file behind."""
        if os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
            options = "mode=rw"  # only such a connection clears away the files that it makes
        elif not _beside(path, "-wal").exists():
            options = "immutable=1"
        else:
            options = "mode=ro" if _beside(path, "-shm").exists() else "mode=ro&vfs=unix-none"
        database = cls(path, options)
        database.run("BEGIN")
        return database

    @property
    def version(self) -> int:
        return int(self.value("PRAGMA user_version"))

    def prepare_for_writing(self) -> None:
        # A commit is then with the system, so it outlives the process, but waits for no disk.
        self.run("PRAGMA journal_mode = WAL")
        self.run("PRAGMA synchronous = NORMAL")
        self.run("PRAGMA wal_autocheckpoint = 0")  # it would run outside `Folder.writing`
        self.migrate()

    def migrate(self) -> None:
        if steps := "".join(_STEPS[self.version :]):
            with self._connection:
                self._connection.executescript(
                    f"BEGIN IMMEDIATE; {steps} PRAGMA user_version = {VERSION}; COMMIT;"
                )

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """An exception undoes it all."""
        with self._connection:
            self.run("BEGIN IMMEDIATE")
            yield

    def snapshot(self) -> "Database":
        return Database.for_reading(self.path)

    def run(self, statement: str, *values: object) -> sqlite3.Cursor:
        return self._connection.execute(statement, values)

    def column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self.run(query, *values)]

    def value(self, query: str, *values: object) -> Any:
        """The first row's first value, or None."""
        return next(iter(self.column(query, *values)), None)

    @property
    def log(self) -> Path:
        """The file that holds commits until a checkpoint."""
        return _beside(self.path, "-wal")

    @property
    def changes(self) -> int:
        """How many rows this connection has changed."""
        return self._connection.total_changes

    def checkpoint(self, empty: bool = True) -> None:
        """Copy the log into the main file, and empty it, as far as readers allow just now."""
        self.run("PRAGMA busy_timeout = 0")
        try:
            self.run(f"PRAGMA wal_checkpoint({'TRUNCATE' if empty else 'PASSIVE'})").fetchall()
        finally:
            self.run(f"PRAGMA busy_timeout = {1000 * PATIENCE_SECONDS:.0f}")

    def copy_into(self, other: "Database") -> None:
        """Replace all that `other` holds, in one transaction."""

        def give_up_if_locked(status: int, *_: int) -> None:
            if status == sqlite3.SQLITE_BUSY:
                raise Problem(f"another process is keeping {other.path} locked")

        self._connection.backup(other._connection, progress=give_up_if_locked)

    def is_sound(self) -> bool:
        try:
            return self.column("PRAGMA integrity_check(1)") == ["ok"]
        except sqlite3.DatabaseError:
            return False

    def close(self) -> None:
        with self.turn:
            self._connection.close()


def _beside(path: Path, suffix: str) -> Path:
    """SQLite follows a link, and keeps its other files beside the real one."""
    return Path(f"{path.resolve()}{suffix}")
