"""One long-lived run of the C++ binary. `src/cli/batch.hpp` describes what is said to it."""

import json
import os
import selectors
import socket
import subprocess
import threading
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any

Record = dict[str, Any]

SOURCES = Path(__file__).resolve().parents[1]
_INSTALLED = Path(__file__).with_name("engine")
BINARY = _INSTALLED if _INSTALLED.exists() else SOURCES / "build/shortcube"
TABLES = None if _INSTALLED.exists() else SOURCES / "tables"

_GLANCE_SECONDS = 0.01  # between looks at the caller's `stop`


class Engine:
    def __init__(self) -> None:
        # Unlike a pipe, a socket can be written without a SIGPIPE if the binary has died.
        self._socket, its_end = socket.socketpair()
        self._socket.setblocking(True)
        with its_end:
            # A session of its own, so that a Ctrl-C is for the caller alone to act on.
            self._process = subprocess.Popen(
                [BINARY, "serve"],
                stdin=its_end.fileno(),
                stdout=its_end.fileno(),
                start_new_session=True,
            )
        self._owner = os.getpid()
        self.end = weakref.finalize(self, _end, self._process, self._socket, self._owner)

    def is_usable(self) -> bool:
        return self._owner == os.getpid() and self._process.poll() is None

    def ask(
        self, request: Record, on_interim: Callable[[Record], object], stop: threading.Event | None
    ) -> Record:
        self._send(json.dumps(request))
        unread = b""
        with selectors.DefaultSelector() as selector:
            selector.register(self._socket, selectors.EVENT_READ)
            while True:
                if stop and stop.is_set():
                    self._send("")
                    stop = None
                if not selector.select(_GLANCE_SECONDS if stop else None):
                    continue
                if not (block := self._socket.recv(65536)):
                    raise RuntimeError(f"the solver ended with status {self._process.wait()}")
                *lines, unread = (unread + block).split(b"\n")
                for line in lines:
                    record: Record = json.loads(line.decode(errors="replace"))
                    if "interim" not in record:
                        return record
                    on_interim(record)

    def _send(self, line: str) -> None:
        self._socket.sendall(line.encode() + b"\n", socket.MSG_NOSIGNAL)


def _end(process: subprocess.Popen[bytes], connection: socket.socket, owner: int) -> None:
    connection.close()
    if owner == os.getpid():  # a forked copy leaves its parent's process alone
        process.kill()
        process.wait()
