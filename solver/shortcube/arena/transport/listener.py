"""The HTTP server: a thread for each connection, and one that keeps the data up to date."""

import contextlib
import dataclasses
import socket
import socketserver
import sys
import threading
import time
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import parse_qsl

from ..service.data import Data
from ..service.log import log_fault
from . import routes, wire
from .connections import MAX_CONNECTIONS, Connections
from .exchange import Denial, Reply, Request, refusal
from .peer import Peer
from .site import Options, Site

HOST, PORT = "127.0.0.1", 4310
EVERY_ADDRESS = ("", "0.0.0.0", "::")
_PARTING_SECONDS = 1.0  # for a refused request to stop coming, or for the last replies to get out


def address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class _Door(socketserver.ThreadingTCPServer):
    """One address on which the service listens."""

    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 4 * MAX_CONNECTIONS
    site: Site

    def __init__(self, host: str, port: int, connections: Connections) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), _Connection)
        self.url = address(HOST if host in EVERY_ADDRESS else host, self.server_address[1])
        self.connections = connections

    def verify_request(self, request: Any, client_address: Any) -> bool:
        if self.connections.admit(request):
            return True
        busy = refusal(HTTPStatus.SERVICE_UNAVAILABLE, "The arena is busy.", {"Retry-After": "1"})
        assert isinstance(busy.body, bytes)
        with contextlib.suppress(OSError):
            request.sendall(wire.head(busy, closing=True) + busy.body)
        return False

    def shutdown_request(self, request: Any) -> None:
        self.connections.forget(request)
        super().shutdown_request(request)

    def service_actions(self) -> None:
        self.connections.drop_overdue()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            log_fault("a request failed")


class Listener(_Door):
    def __init__(self, data: Data, host: str, port: int, options: Options) -> None:
        self._phone_door: _Door | None = None
        super().__init__(host, port, Connections())
        phone_url = self.url if options.phone_host else None
        if options.phone_host and options.phone_host != host:
            self._phone_door = _Door(options.phone_host, self.server_address[1], self.connections)
            phone_url = self._phone_door.url
        self.site = Site(data, self.url, phone_url, options)

    def serve_forever(self, poll_interval: float = 0.5) -> None:
        stopped = threading.Event()

        def keep_house() -> None:
            while not stopped.wait(poll_interval):
                self._keep_house()

        with contextlib.ExitStack() as stopping:  # which does these from the last to the first
            stopping.callback(self.site.desk.close)
            stopping.callback(_started(keep_house).join)
            stopping.callback(stopped.set)
            stopping.callback(self.connections.finish, _PARTING_SECONDS)
            if door := self._phone_door:
                door.site = self.site
                _started(lambda: door.serve_forever(poll_interval))
                stopping.callback(door.shutdown)
            super().serve_forever(poll_interval)

    def stop(self) -> None:
        """Returns at once, so a signal's handler may call it. Calls in hand are still answered."""
        _started(self.shutdown)
        with contextlib.suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)  # wakes the loop that accepts

    def server_close(self) -> None:
        if self._phone_door:
            self._phone_door.server_close()
        super().server_close()

    def _keep_house(self) -> None:
        try:
            self.site.data.catch_up()
            self.site.data.write_back()
        except Exception:
            log_fault("the data could not be brought up to date")


def _started(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


class _Connection(BaseHTTPRequestHandler):
    server: _Door
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def setup(self) -> None:
        super().setup()
        self._peer = Peer(self.client_address, self.connection.getsockname())

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not logged: any part of one may hold a token."""

    def _serve(self) -> None:
        path, _, query = self.path.partition("?")
        request = Request(
            method="GET" if self.command == "HEAD" else self.command,
            path=path,
            query=dict(parse_qsl(query)),
            version=self.request_version,
            headers=self.headers,
            peer=self._peer,
        )
        try:
            with routes.admission(self.server.site, request):
                body = wire.read_body(self.headers, self.rfile)
                self._answer(dataclasses.replace(request, body=body))
        except Denial as denial:
            self._refuse(denial.reply)

    do_GET = do_HEAD = do_POST = do_DELETE = _serve

    def _answer(self, request: Request) -> None:
        connections = self.server.connections
        if not connections.begin_answer(self.connection):
            self.close_connection = True
            return
        reply = routes.respond(self.server.site, request)
        connections.wait_for_peer(self.connection, reply.is_for_an_entrant)
        self._send(reply)
        connections.wait_for_peer(self.connection)

    def _send(self, reply: Reply) -> None:
        has_body = self.command != "HEAD"
        if isinstance(reply.body, bytes):
            self.wfile.write(wire.head(reply, self.close_connection) + reply.body * has_body)
            return
        is_chunked = self.request_version == "HTTP/1.1"
        self.close_connection |= not is_chunked
        with contextlib.closing(reply.body) as pieces:
            self.wfile.write(wire.head(reply, self.close_connection, is_chunked))
            if not has_body:
                return
            for piece in map(str.encode, filter(None, pieces)):
                self.server.connections.wait_for_peer(self.connection)
                self.wfile.write(wire.chunk(piece) if is_chunked else piece)
        if is_chunked:
            self.wfile.write(wire.chunk(b""))

    def _refuse(self, reply: Reply) -> None:
        """Answer at once. Then drop what still comes, or a client still sending sees no answer."""
        self.close_connection = True
        self._send(reply)
        until = time.monotonic() + _PARTING_SECONDS
        with contextlib.suppress(OSError):
            self.connection.shutdown(socket.SHUT_WR)
            self.connection.settimeout(_PARTING_SECONDS)
            while self.connection.recv(65536) and time.monotonic() < until:
                pass
