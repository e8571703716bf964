"""MCP over Streamable HTTP, and what its clients ask when they are refused."""

import dataclasses
import functools
from email.message import Message
from http import HTTPStatus

from ..base.jsontext import Json
from ..rules.terms import Caller, Moment
from . import protocol
from .exchange import Denial, Reply, Request, json_reply, ok_reply, refusal
from .protocol import Fault
from .site import Site

_REVISION = "MCP-Protocol-Version"
_RENEW = (
    "The access token has expired, or is missing or wrong. This arena has no sign-in: its operator"
    " issues and renews tokens, which go in the header Authorization: Bearer TOKEN."
)


def respond(site: Site, request: Request) -> Reply:
    with site.data.arrival() as arrived:
        identify = functools.partial(site.doorman.identify, request, arrived)
        # The clerk, for whom all calls wait, must not wait for an issuer's keys.
        known = identify() if site.doorman.has_an_issuers_token(request) else None
        ended_a_run = False

        def judge() -> Reply:
            nonlocal ended_a_run
            before = site.data.results_signed
            reply = _respond(site, request, known or identify(), arrived)
            ended_a_run = site.data.results_signed > before
            return reply

        reply = site.clerk.answer(judge)
    if ended_a_run:  # so that a power cut takes back no result; only this caller waits
        site.data.sync_log()
    return reply


def resource_metadata(site: Site, request: Request) -> Reply:
    if not site.doorman.oauth:
        return refusal(HTTPStatus.NOT_FOUND, "This arena does not use OAuth.")
    return ok_reply(**site.doorman.oauth.metadata())


def register(site: Site, request: Request) -> Reply:
    """A client that meets 401 tries to sign up here, and shows its user only how that went."""
    if site.doorman.oauth:
        return refusal(HTTPStatus.NOT_FOUND, "Clients register with the issuer.")
    cause = _RENEW
    if request.bearer_token:
        try:
            site.doorman.identify(request, site.data.clock())
        except Denial as denial:
            cause = str(denial)
    error = {"error": "access_denied", "error_description": cause}
    return json_reply(HTTPStatus.BAD_REQUEST, error)


def _respond(site: Site, request: Request, caller: Caller, arrived: Moment) -> Reply:
    call_tool = functools.partial(site.referee.call, caller, arrived=arrived)
    answer = functools.partial(_answer, request.headers, call_tool)
    modern = request.headers.get(_REVISION) == protocol.MODERN
    message: Json = {}
    reply: Json | list[Json] | None
    try:
        received = protocol.read(request.body)
        if isinstance(received, dict):
            message = received
        protocol.require_revision(request.headers.get(_REVISION, protocol.MODERN))
        if isinstance(received, dict):
            reply = answer(message) if protocol.is_request(message) else None
        elif modern:
            raise Fault(protocol.INVALID_REQUEST, f"Revision {protocol.MODERN} has no batches.")
        else:
            site.doorman.charge_for_batch(request, len(received))
            reply = protocol.answer_batch(received, answer)
    except Fault as fault:
        return json_reply(_status(fault, modern), fault.reply_to(message))
    if not reply:
        return Reply(HTTPStatus.ACCEPTED, is_for_an_entrant=True)
    return dataclasses.replace(json_reply(HTTPStatus.OK, reply), is_for_an_entrant=True)


def _answer(headers: Message, call_tool: protocol.CallTool, message: Json) -> Json:
    expected = protocol.modern_headers(message)
    if not expected and headers.get(_REVISION) == protocol.MODERN:
        raise protocol.BadEnvelope("protocolVersion")
    for name, value in expected.items():
        if headers.get(name) != value:
            raise Fault(protocol.HEADER_MISMATCH, f"The header {name} must agree with the body.")
    return protocol.answer(message, call_tool)


def _status(fault: Fault, modern: bool) -> int:
    if fault.code == protocol.INVALID_PARAMS and not isinstance(fault, protocol.BadEnvelope):
        return HTTPStatus.OK
    if fault.code == protocol.NO_SUCH_METHOD:
        # To a client of the earlier era, 404 says that its session has ended.
        return HTTPStatus.NOT_FOUND if modern else HTTPStatus.OK
    return HTTPStatus.BAD_REQUEST
