"""MCP over Streamable HTTP."""

import functools
from email.message import Message
from http import HTTPStatus

from ..base.jsontext import Json
from . import protocol
from .exchange import Reply, Request, json_reply, refusal
from .protocol import Fault
from .site import Site

NO_ACCESS = "The access token is missing, wrong, revoked or over 24 hours old."


def respond(site: Site, request: Request) -> Reply:
    return site.clerk.answer(lambda: _respond(site, request))


def _respond(site: Site, request: Request) -> Reply:
    caller = site.referee.identify(request.bearer_token)
    if not caller:
        return refusal(HTTPStatus.UNAUTHORIZED, NO_ACCESS, {"WWW-Authenticate": "Bearer"})
    received: Json = {}
    try:
        received = protocol.read(request.body)
        protocol.require_revision(request.headers.get("MCP-Protocol-Version", protocol.MODERN))
        if not protocol.is_request(received):
            return Reply(HTTPStatus.ACCEPTED)
        _require_agreement(request.headers, protocol.modern_headers(received))
        answer = protocol.answer(received, functools.partial(site.referee.call, caller))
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
