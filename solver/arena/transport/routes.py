"""What each address of the service answers. Sockets and their limits are `listener.py`'s."""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from email.message import Message
from http import HTTPStatus

from ..jsontext import Json, compact
from ..service.referee import Referee
from . import protocol
from .protocol import Fault


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    headers: Message
    body: bytes


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)


def json_reply(status: int, value: Json, headers: dict[str, str] | None = None) -> Reply:
    headers = {"Content-Type": "application/json"} | (headers or {})
    return Reply(status, compact(value).encode(), headers)


def refusal(status: int, message: str, headers: dict[str, str] | None = None) -> Reply:
    """In JSON-RPC's form, which MCP clients know how to show."""
    return json_reply(status, Fault(protocol.INVALID_REQUEST, message).reply_to({}), headers)


def respond(referee: Referee, request: Request) -> Reply:
    for method, pattern, route in _ROUTES:
        if found := re.fullmatch(pattern, request.path):
            if request.method != method:
                return refusal(HTTPStatus.METHOD_NOT_ALLOWED, f"Use {method}.", {"Allow": method})
            return route(referee, request, *found.groups())
    return refusal(HTTPStatus.NOT_FOUND, "Nothing is here. MCP is at /mcp.")


def _mcp(referee: Referee, request: Request) -> Reply:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    caller = referee.identify(token.strip()) if scheme.lower() == "bearer" else None
    if not caller:
        message = "The access token is missing, wrong, revoked or over 24 hours old."
        return refusal(HTTPStatus.UNAUTHORIZED, message, {"WWW-Authenticate": "Bearer"})
    if request.headers.get_content_type() != "application/json":
        return refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "Send Content-Type: application/json.")
    received: Json = {}
    try:
        received = protocol.read(request.body)
        protocol.require_revision(request.headers.get("MCP-Protocol-Version", protocol.MODERN))
        if not protocol.is_request(received):
            return Reply(HTTPStatus.ACCEPTED)
        _require_agreement(request.headers, protocol.modern_headers(received))
        answer = protocol.answer(received, functools.partial(referee.call, caller))
        return json_reply(HTTPStatus.OK, answer)
    except Fault as fault:
        modern = request.headers.get("MCP-Protocol-Version") == protocol.MODERN
        statuses = {
            protocol.INVALID_PARAMS: HTTPStatus.OK,
            # To a client of the earlier era, 404 says that its session has ended.
            protocol.NO_SUCH_METHOD: HTTPStatus.NOT_FOUND if modern else HTTPStatus.OK,
        }
        status = statuses.get(fault.code, HTTPStatus.BAD_REQUEST)
        return json_reply(status, fault.reply_to(received))


def _require_agreement(sent: Message, expected: dict[str, str]) -> None:
    if not expected and sent.get("MCP-Protocol-Version") == protocol.MODERN:
        raise Fault(protocol.HEADER_MISMATCH, "_meta must name the protocol version too.")
    for name, value in expected.items():
        if sent.get(name) != value:
            raise Fault(protocol.HEADER_MISMATCH, f"The header {name} must agree with the body.")


def _match(referee: Referee, _: Request, match_id: str) -> Reply:
    if match := referee.spectate(match_id):
        return json_reply(HTTPStatus.OK, {"match": match})
    return refusal(HTTPStatus.NOT_FOUND, "There is no such match, or it is private.")


_ROUTES: list[tuple[str, str, Callable[..., Reply]]] = [
    ("POST", r"/mcp/?", _mcp),
    ("GET", r"/matches/([0-9a-f-]{36})", _match),
]
