"""One long-lived run of the C++ binary. docs/protocol.md describes what is said to it."""

import json
import os
import selectors
import socket
import subprocess
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

Reply = dict[str, Any]

_INSTALLED = Path(__file__).with_name("engine")
IS_INSTALLED = _INSTALLED.exists()
BINARY = _INSTALLED if IS_INSTALLED else Path(__file__).resolve().parents[1] / "build/shortcube"

GLANCE_SECONDS = 0.01  # between looks at the caller's `stop`
_PROGRESS = ("accepted", "first", "better", "progress")
_NICENESS = 10


class Abandoned(RuntimeError):
    """The caller has asked to stop, and will wait no longer."""


def send_to_the_background(process: subprocess.Popen[bytes]) -> None:
    """What it starts from now on goes there too."""
    os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS)


class Engine:
    def __init__(self, tables: str | None, background: bool) -> None:
        # Unlike a pipe, a socket can be written without a SIGPIPE if the binary has died.
        self._socket, its_end = socket.socketpair()
        self._socket.setblocking(True)
        with its_end:
            # A session of its own, so that a Ctrl-C is for the caller alone to act on.
            self._process = subprocess.Popen(
                [BINARY, "serve", *(["--tables", tables] if tables else [])],
                stdin=its_end.fileno(),
                stdout=its_end.fileno(),
                start_new_session=True,
            )
        if background:
            send_to_the_background(self._process)
        self._owner = os.getpid()
        self.end = weakref.finalize(self, _end, self._process, self._socket, self._owner)

    def is_usable(self) -> bool:
        return self._owner == os.getpid() and self._process.poll() is None

    def ask(
        self,
        request: Reply,
        on_progress: Callable[[Reply], object],
        stop: threading.Event | None,
        patience: float,
    ) -> Reply:
        """Returns the last reply."""
        self._send(request)
        unread = b""
        heard: float | None = None  # since the stop
        with selectors.DefaultSelector() as selector:
            selector.register(self._socket, selectors.EVENT_READ)
            while True:
                if stop and stop.is_set() and heard is None:
                    self._send({"request": "stop"})
                    heard = time.monotonic()
                if heard is not None and time.monotonic() - heard >= patience:
                    raise Abandoned("the solver did not stop when it was asked to")
                if not selector.select(GLANCE_SECONDS if stop else None):
                    continue
                heard = heard and time.monotonic()
                *lines, unread = (unread + self._receive()).split(b"\n")
                for line in lines:
                    reply: Reply = json.loads(line.decode(errors="replace"))
                    if reply.get("reply") not in _PROGRESS:
                        return reply
                    on_progress(reply)

    def _send(self, request: Reply) -> None:
        with suppress(ConnectionError):  # it has ended, as the next read will say
            self._socket.sendall(json.dumps(request).encode() + b"\n", socket.MSG_NOSIGNAL)

    def _receive(self) -> bytes:
        with suppress(ConnectionError):
            if block := self._socket.recv(65536):
                return block
        raise RuntimeError(f"the solver ended with status {self._process.wait()}")


def _end(process: subprocess.Popen[bytes], connection: socket.socket, owner: int) -> None:
    connection.close()
    if owner == os.getpid():  # a forked copy leaves its parent's process alone
        process.kill()
        process.wait()
