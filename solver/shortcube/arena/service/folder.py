"""The data folder, and the locks by which the processes that share it know of each other.

The system drops a lock when its process ends, however it ends.
"""

import fcntl
import os
import secrets
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ..base.problem import Problem
from .ed25519 import SigningKey


def default_path() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "shortcube/arena"


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser()
        if self.path.is_file():
            raise Problem(f"{self.path} is a file; --data takes the folder that holds the database")
        self.path.mkdir(0o700, parents=True, exist_ok=True)
        self.process = uuid.uuid4().hex
        self._held: list[BinaryIO] = []

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Keeps other processes from setting the folder up at the same moment."""
        descriptor = os.open(self.path, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield
        finally:
            os.close(descriptor)

    def private_file(self, name: str) -> Path:
        path = self.path / name
        if not path.exists():
            path.touch(0o600)
        return path

    def signing_key(self, may_create: bool) -> SigningKey:
        path = self.path / "signing.key"
        if may_create and not path.exists():
            draft = self.private_file("signing.key.new")
            with draft.open("w") as file:
                print(secrets.token_hex(32), file=file, flush=True)
                os.fsync(file)
            draft.rename(path)
        try:
            return SigningKey(bytes.fromhex(path.read_text()))
        except (FileNotFoundError, ValueError):
            raise Problem(f"{path} is missing or damaged: restore it from a backup") from None

    def claim_service(self) -> None:
        try:
            self._hold("service.lock")
        except BlockingIOError:
            raise Problem(f"another service is running on {self.path}") from None

    def sign_in(self) -> None:
        """Call while `alone`. Clears away the locks of processes that have ended."""
        for lock in self.path.glob("*.process"):
            if not self.is_alive(lock.stem):
                lock.unlink(missing_ok=True)
        self._hold(f"{self.process}.process")

    def is_alive(self, process: str) -> bool:
        try:
            with (self.path / f"{process}.process").open("rb") as lock:
                fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        except FileNotFoundError:
            pass
        return False

    def close(self) -> None:
        (self.path / f"{self.process}.process").unlink(missing_ok=True)
        for lock in self._held:
            lock.close()

    def _hold(self, name: str) -> None:
        self._held.append(self.private_file(name).open("r+b"))
        fcntl.flock(self._held[-1], fcntl.LOCK_EX | fcntl.LOCK_NB)
