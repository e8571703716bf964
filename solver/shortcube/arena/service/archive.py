"""A data folder that is only read: it may be a backup, on a read-only disk, without its key."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from ..base.problem import Problem
from . import folder, signing
from .data import Data
from .database import Database
from .published import signer_id
from .store import Store


class Archive:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser()
        folder.require_a_database(self.path)
        self.database = Database.for_reading(self.path / folder.DATABASE)
        self.store = Store(self.database)

    @property
    def public_key(self) -> bytes | None:
        """None if the key is gone from a database too old to have noted it."""
        signer, candidates = signer_id(self.database), []
        with suppress(Problem, OSError):
            candidates.append(folder.read_key(self.path).public_key)
        with suppress(sqlite3.DatabaseError):
            candidates += self.database.column("SELECT public_key FROM signer")
        return next((key for key in candidates if signer in (None, signing.key_id(key))), None)

    def close(self) -> None:
        self.database.close()


def settle(path: Path) -> None:
    """End the runs and rounds that were left open, if this is working data that can be written.

    A backup stays as it is, or a run that went on elsewhere would get a second signed result.
    """
    with suppress(Problem, OSError, sqlite3.Error):
        with closing(Archive(path)) as archive:
            is_working = archive.database.value("PRAGMA journal_mode") == "wal"
            is_open = archive.database.value("SELECT 1 FROM matches WHERE open LIMIT 1")
        files = [archive.path / name for name in ("", folder.DATABASE)]
        if is_working and is_open and all(os.access(each, os.W_OK) for each in files):
            folder.read_key(archive.path)
            with closing(Data(path)) as data:
                data.catch_up()
