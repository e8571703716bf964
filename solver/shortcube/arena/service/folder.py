"""The data folder, and the locks by which the processes that share it know of each other.

The system drops a lock when its process ends, however it ends.
"""

import fcntl
import os
import secrets
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ..base.problem import Problem
from .ed25519 import SigningKey

DATABASE, KEY = "arena.sqlite3", "signing.key"
PATIENCE_SECONDS = 30  # for another process to finish writing


def default_path() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "shortcube/arena"


def holds_a_database(path: Path) -> bool:
    return (path / DATABASE).is_file() and (path / DATABASE).stat().st_size > 0


def require_a_database(path: Path) -> None:
    if path.is_file():
        raise Problem(f"{path} is a file; the arena takes the folder that holds the database")
    if not holds_a_database(path):
        raise Problem(f"there is no arena's data in {path}: {DATABASE} is missing or empty")


def read_key(path: Path) -> SigningKey:
    try:
        return SigningKey(bytes.fromhex((path / KEY).read_text()))
    except (FileNotFoundError, ValueError):
        raise Problem(f"{path / KEY} is missing or damaged: restore it from a backup") from None


def sync(path: Path) -> None:
    """Wait until a file, or a folder's list of files, is on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser()
        if self.path.is_file():
            require_a_database(self.path)
        self.path.mkdir(0o700, parents=True, exist_ok=True)
        self.process = uuid.uuid4().hex
        self._held: dict[str, BinaryIO] = {}

    @property
    def is_served_here(self) -> bool:
        return "service.lock" in self._held

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Keeps other processes from setting the folder up at the same moment."""
        descriptor = os.open(self.path, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield
        finally:
            os.close(descriptor)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Held for every change to the database, and for every checkpoint.

        SQLite's own lock will not do. It checkpoints without it, and before 3.51.3 a checkpoint
        beside another process's commit can corrupt the file.
        """
        give_up = time.monotonic() + PATIENCE_SECONDS
        descriptor = os.open(self.path / "write.lock", os.O_RDWR | os.O_CREAT, 0o600)
        try:
            while not _try_lock(descriptor, fcntl.LOCK_EX):
                if time.monotonic() > give_up:
                    raise TimeoutError(f"another process is keeping {self.path} locked")
                time.sleep(0.001)
            yield
        finally:
            os.close(descriptor)

    def private_file(self, name: str) -> Path:
        path = self.path / name
        if not path.exists():
            path.touch(0o600)
        return path

    def write_key(self, secret: str | None = None) -> None:
        draft = self.private_file(KEY + ".new")
        draft.write_text(secret or secrets.token_hex(32) + "\n")
        sync(draft)
        draft.rename(self.path / KEY)
        sync(self.path)

    def claim_service(self) -> None:
        with self.alone():
            if not self._hold("service.lock"):
                raise Problem(f"another service is running on {self.path}")
            self._held["service.lock"].truncate(0)

    def announce(self, url: str) -> None:
        """Tell other processes where the service is."""
        self.private_file("service.lock").write_text(url)

    def service_url(self) -> str | None:
        """None unless a service is running."""
        with self.alone():  # or the look at its lock could turn away a service that is starting
            running = _is_held(self.path / "service.lock")
            return (self.path / "service.lock").read_text() or None if running else None

    def sign_in(self) -> None:
        """Call while `alone`."""
        self._hold(f"{self.process}.process")

    def is_in_use(self) -> bool:
        """Call while `alone`. Clears away the locks of processes that have ended."""
        for lock in self.path.glob("*.process"):
            if not _is_held(lock):
                lock.unlink(missing_ok=True)
        return any(self.path.glob("*.process"))

    def is_alive(self, process: str) -> bool:
        return _is_held(self.path / f"{process}.process")

    def close(self) -> None:
        (self.path / f"{self.process}.process").unlink(missing_ok=True)
        for lock in self._held.values():
            lock.close()

    def _hold(self, name: str) -> bool:
        lock = self.private_file(name).open("r+b")
        if _try_lock(lock.fileno(), fcntl.LOCK_EX):
            self._held[name] = lock
        else:
            lock.close()
        return not lock.closed


def _try_lock(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _is_held(path: Path) -> bool:
    try:
        with path.open("rb") as lock:
            return not _try_lock(lock.fileno(), fcntl.LOCK_SH)
    except FileNotFoundError:
        return False
