"""The open connections: how long each may keep us waiting, and which makes room for a new one."""

import contextlib
import socket
import threading
import time
from dataclasses import dataclass

MAX_CONNECTIONS = 256
IDLE_SECONDS = 30.0  # for a whole request to arrive, and again for its reply to be taken


@dataclass
class _State:
    waiting_since: float | None  # None while its request is being answered
    is_an_entrants: bool = False


class Connections:
    """One is never dropped between the arrival of a request and its answer."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._open: dict[socket.socket, _State] = {}

    def __len__(self) -> int:
        return len(self._open)

    def admit(self, connection: socket.socket) -> bool:
        """False only if there is no room, and every other is being answered."""
        with self._changed:
            if len(self._open) >= MAX_CONNECTIONS:
                # The larger group gives way, so that neither can crowd the other out.
                idle = max(self._waiting(False), self._waiting(True), key=len)
                if not idle:
                    return False
                self._drop(min(idle, key=idle.__getitem__))
            self._open[connection] = _State(time.monotonic())
            return True

    def begin_answer(self, connection: socket.socket) -> bool:
        """False if it was dropped, and then its request must have no effect."""
        with self._changed:
            if state := self._open.get(connection):
                state.waiting_since = None
            return state is not None

    def wait_for_peer(self, connection: socket.socket, is_an_entrants: bool = False) -> None:
        with self._changed:
            if state := self._open.get(connection):
                state.waiting_since = time.monotonic()
                state.is_an_entrants |= is_an_entrants

    def forget(self, connection: socket.socket) -> None:
        with self._changed:
            self._open.pop(connection, None)
            self._changed.notify_all()

    def drop_overdue(self) -> None:
        with self._changed:
            for connection, since in (self._waiting(False) | self._waiting(True)).items():
                if time.monotonic() > since + IDLE_SECONDS:
                    self._drop(connection)

    def finish(self, patience: float) -> None:
        """Read no more, and give the replies that are under way some seconds to get out."""
        with self._changed:
            for connection in self._open:
                with contextlib.suppress(OSError):
                    connection.shutdown(socket.SHUT_RD)
            self._changed.wait_for(lambda: not self._open, patience)
            for connection in list(self._open):
                self._drop(connection)

    def _waiting(self, of_entrants: bool) -> dict[socket.socket, float]:
        return {
            connection: state.waiting_since
            for connection, state in self._open.items()
            if state.waiting_since is not None and state.is_an_entrants == of_entrants
        }

    def _drop(self, connection: socket.socket) -> None:
        del self._open[connection]
        with contextlib.suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)
