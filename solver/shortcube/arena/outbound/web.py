"""Posting JSON with a secret attached, so that the secret goes nowhere else."""

import http.client
import ipaddress
import queue
import threading
import urllib.error
import urllib.request
from dataclasses import dataclass
from email.message import Message
from urllib.parse import urlsplit

from ..base.jsontext import Json, compact
from ..base.problem import Problem

MAX_RESPONSE_BYTES = 256_000_000


@dataclass(frozen=True)
class Response:
    status: int
    headers: Message
    body: bytes


class Remote:
    """One address, and the bearer token for it."""

    def __init__(self, url: str, secret: str, timeout: float) -> None:
        self.url = checked_url(url)
        if not (secret.isascii() and secret.isprintable()):
            raise Problem("the key or token holds a character that a header cannot carry")
        self._timeout = timeout
        self._headers = {"Content-Type": "application/json", "User-Agent": "shortcube-arena"}
        if secret:
            self._headers["Authorization"] = f"Bearer {secret}"
        proxies: dict[str, str] | None = {} if is_loopback(urlsplit(url).hostname or "") else None
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler(proxies), _NoRedirects
        )

    def post(self, message: Json, headers: dict[str, str]) -> Response:
        """The response, whatever its status, or OSError if there is none."""
        body = compact(message).encode()
        return self._send(urllib.request.Request(self.url, body, self._headers | headers))

    def get(self) -> Response:
        return self._send(urllib.request.Request(self.url, headers=self._headers))

    def _send(self, request: urllib.request.Request) -> Response:
        try:
            try:
                response = self._opener.open(request, timeout=self._timeout)
            except urllib.error.HTTPError as refusal:
                response = refusal
            with response:
                body = response.read(MAX_RESPONSE_BYTES)
                if len(body) == MAX_RESPONSE_BYTES or response.length:
                    raise OSError("the response is cut off, or too long")
                return Response(response.status, response.headers, body)
        except urllib.error.URLError as error:
            raise error.reason if isinstance(error.reason, OSError) else error from None
        except http.client.HTTPException as error:
            raise OSError(f"a broken response ({type(error).__name__})") from None

    def post_within(self, message: Json, seconds: float) -> Response | None:
        """As `post`, but None once the time is up.

        A socket's timeout would not do: some servers send a space now and then while they work.
        """
        outcomes: queue.SimpleQueue[Response | OSError] = queue.SimpleQueue()

        def send() -> None:
            try:
                outcomes.put(self.post(message, {}))
            except OSError as error:
                outcomes.put(error)

        threading.Thread(target=send, daemon=True).start()
        try:
            outcome = outcomes.get(timeout=max(seconds, 0))
        except queue.Empty:
            return None
        if isinstance(outcome, OSError):
            raise outcome
        return outcome


def checked_url(url: str) -> str:
    """A plain web address. The message leaves a bad one out, as it may hold a password."""
    try:
        parts = urlsplit(url)
        plain = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        plain = False
    if not (plain and url.isascii() and url.isprintable()) or set(url) & set("@?# "):
        raise Problem("an address reads http://HOST:PORT/PATH or https://..., with no @, ? or #")
    return url


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: object, **__: object) -> None:
        return None
