"""The HTTP server: who may connect, for how long, and with how much."""

import contextlib
import socket
import socketserver
import sys
import threading
import time
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from ..outbound.web import is_loopback
from ..service.data import Data
from ..service.log import log_fault
from . import routes
from .exchange import Reply, Request, refusal
from .protocol import MAX_MESSAGE_BYTES
from .site import Site

HOST, PORT = "127.0.0.1", 4310
MAX_CONNECTIONS = 256
IDLE_SECONDS = 30.0  # for a whole request to arrive, and again for its reply to be taken

# The page runs its own files and nothing else, is framed by nobody, and cannot parse text as HTML.
_CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
    " require-trusted-types-for 'script'; trusted-types 'none'"
)


def address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class Listener(socketserver.ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = MAX_CONNECTIONS

    def __init__(
        self,
        data: Data,
        host: str,
        port: int,
        public_url: str | None = None,
        solver: str | None = None,
    ) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), _Connection)
        reachable = HOST if host in ("", "0.0.0.0", "::") else host
        url = (public_url or address(reachable, self.server_address[1])).rstrip("/")
        # Not by a request's sender or headers: behind a proxy, everyone comes from loopback.
        self.site = Site(data, url, is_loopback(host) and not public_url, solver)
        self.deadlines: dict[socket.socket, float] = {}  # of every open connection
        self._names = {host.lower(), urlsplit(url).hostname}

    def is_meant(self, host: str, origin: str | None) -> bool:
        """False for a page of another site, even one whose name is pointed at this address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        site = urlsplit(self.site.url)
        origins = (None, f"http://{host}", f"{site.scheme}://{site.netloc}")
        return bool(name) and (is_loopback(name) or name in self._names) and origin in origins

    def verify_request(self, request: Any, client_address: Any) -> bool:
        if len(self.deadlines) >= MAX_CONNECTIONS:
            busy = refusal(HTTPStatus.SERVICE_UNAVAILABLE, "Too many connections.")
            with contextlib.suppress(OSError):
                request.sendall(_on_the_wire(busy, closing=True))
            return False
        self.deadlines[request] = time.monotonic() + IDLE_SECONDS
        return True

    def shutdown_request(self, request: Any) -> None:
        self.deadlines.pop(request, None)
        super().shutdown_request(request)

    def serve_forever(self, poll_interval: float = 0.5) -> None:
        stopped = threading.Event()

        def keep_house() -> None:
            while not stopped.wait(poll_interval):
                self._keep_house()

        housekeeper = threading.Thread(target=keep_house)
        housekeeper.start()
        try:
            super().serve_forever(poll_interval)
        finally:
            stopped.set()
            housekeeper.join()
            self.site.desk.close()

    def _keep_house(self) -> None:
        for connection, deadline in self.deadlines.copy().items():
            if time.monotonic() > deadline:
                with contextlib.suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)
        try:
            self.site.data.catch_up()
            self.site.data.write_back()
        except Exception:
            log_fault("the data could not be brought up to date")

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            log_fault("a request failed")


class _Connection(BaseHTTPRequestHandler):
    server: Listener
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle_one_request(self) -> None:
        self._allow(IDLE_SECONDS)
        super().handle_one_request()

    def _allow(self, seconds: float) -> None:
        self.server.deadlines[self.connection] = time.monotonic() + seconds

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not logged: any part of one may hold a token."""

    def _serve(self) -> None:
        host, origin = self.headers.get("Host", ""), self.headers.get("Origin")
        length = self.headers.get("Content-Length", "0").strip()
        if not self.server.is_meant(host, origin):
            self._refuse(HTTPStatus.FORBIDDEN, "This Host or Origin is not the arena's own.")
        elif "Transfer-Encoding" in self.headers or not length.isdecimal():
            self._refuse(HTTPStatus.LENGTH_REQUIRED, "Send a Content-Length.")
        elif float(length) > MAX_MESSAGE_BYTES:
            message = f"A body has {MAX_MESSAGE_BYTES} bytes at most."
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)
        else:
            path, _, query = self.path.partition("?")
            body = self.rfile.read(int(float(length)))
            self._allow(IDLE_SECONDS)  # a call that counts must not lose its reply to the wait
            request = Request(self.command, path, dict(parse_qsl(query)), self.headers, body)
            self._send(routes.respond(self.server.site, request))

    do_GET = do_POST = do_DELETE = _serve

    def _send(self, reply: Reply) -> None:
        self.wfile.write(_on_the_wire(reply, self.close_connection))
        if isinstance(reply.body, bytes):
            return
        with contextlib.closing(reply.body) as pieces:
            for piece in map(str.encode, filter(None, pieces)):
                self._allow(IDLE_SECONDS)
                self.wfile.write(b"%x\r\n%s\r\n" % (len(piece), piece))
        self.wfile.write(b"0\r\n\r\n")

    def _refuse(self, status: int, message: str) -> None:
        """Answer at once. Then drop what still comes, or a client still sending sees no answer."""
        self.close_connection = True
        self.wfile.write(_on_the_wire(refusal(status, message), closing=True))
        self._allow(1)
        with contextlib.suppress(OSError):
            self.connection.shutdown(socket.SHUT_WR)
            while self.connection.recv(65536):
                pass


def _on_the_wire(reply: Reply, closing: bool) -> bytes:
    """All of a reply, or the head of one that comes in pieces."""
    whole = reply.body if isinstance(reply.body, bytes) else None
    framing = {"Content-Length": str(len(whole or b""))}
    headers = {
        **({"Transfer-Encoding": "chunked"} if whole is None else framing),
        "Content-Security-Policy": _CONTENT_POLICY,
        "Cross-Origin-Resource-Policy": "same-origin",
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
        "Connection": "close" if closing else "keep-alive",
    } | reply.headers
    lines = [f"HTTP/1.1 {reply.status:d} {HTTPStatus(reply.status).phrase}"]
    lines += [f"{name}: {value}" for name, value in headers.items()]
    return "\r\n".join([*lines, "", ""]).encode() + (whole or b"")
