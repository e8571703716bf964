"""MCP's messages, of both eras. The server keeps no session, so each is answered by itself.

Clients up to revision 2025-11-25 open with `initialize`. From 2026-07-28 there is no handshake:
every request names its revision in `_meta`.
"""

from collections.abc import Callable
from typing import Any

from ..base.jsontext import Json, compact, parse
from ..rules import terms
from ..service import guide
from ..service.tools import LISTING, PREFIX, TOOLS

MODERN = "2026-07-28"
WITH_HANDSHAKE = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"]
REVISIONS = [MODERN, *WITH_HANDSHAKE]
META = "io.modelcontextprotocol/"
MAX_MESSAGE_BYTES = 256 * 1024
MAX_BATCH = 100  # messages

PARSE_ERROR, INVALID_REQUEST, NO_SUCH_METHOD = -32700, -32600, -32601
INVALID_PARAMS, INTERNAL_ERROR = -32602, -32603
HEADER_MISMATCH, UNSUPPORTED_REVISION = -32020, -32022

CallTool = Callable[[str, Any], Json]
Answer = Callable[[Json], Json]  # the reply to a request, or a Fault

_SERVER = {"name": "shortcube-arena", "version": str(terms.VERSION)}
_OFFER = {
    "capabilities": {"tools": {}, "prompts": {}},
    "instructions": f"Timed Rubik's cube matches. Begin with {PREFIX}get_rules.",
}
_PROMPT = {"name": PREFIX + "compete", "description": "How to play a match."}
_CACHEABLE = {"server/discover", "tools/list", "prompts/list"}


class Fault(Exception):
    """A JSON-RPC error."""

    def __init__(self, code: int, message: str, data: Json | None = None) -> None:
        super().__init__(message)
        self.error = {"code": code, "message": message} | ({"data": data} if data else {})
        self.code = code

    def reply_to(self, message: Json) -> Json:
        return {"jsonrpc": "2.0", "id": message.get("id"), "error": self.error}


class BadEnvelope(Fault):
    def __init__(self, lacking: str) -> None:
        super().__init__(INVALID_PARAMS, f"Under {MODERN}, params._meta needs {META}{lacking}.")


def read(raw: bytes) -> Json | list[Any]:
    """A request, a notification or a response; or a batch, whose members are not checked yet."""
    try:
        received = parse(raw)
    except ValueError as error:
        raise Fault(PARSE_ERROR, f"Cannot read the message: {error}.") from None
    if not isinstance(received, list):
        return _checked(received)
    if not 0 < len(received) <= MAX_BATCH:
        raise Fault(INVALID_REQUEST, f"A batch has from 1 to {MAX_BATCH} messages.")
    return received


def answer_batch(batch: list[Any], answer_one: Answer) -> list[Json]:
    """In order, and each by itself: a bad message costs only its own reply."""
    replies = []
    for member in batch:
        message: Json = {}
        try:
            if is_request(message := _checked(member)):
                if message["method"] == "initialize" or modern_headers(message):
                    raise Fault(INVALID_REQUEST, "This request may not be part of a batch.")
                replies.append(answer_one(message))
        except Fault as fault:
            replies.append(fault.reply_to(message))
    return replies


def _checked(message: Any) -> Json:
    if not isinstance(message, dict) or message.get("jsonrpc") != "2.0":
        raise Fault(INVALID_REQUEST, "A message is a JSON-RPC 2.0 object.")
    if type(message.get("id", 0)) not in (int, str):
        raise Fault(INVALID_REQUEST, "An id is a string or a whole number.")
    if not (isinstance(message.get("method"), str) or message.keys() & {"result", "error"}):
        raise Fault(INVALID_REQUEST, "A request needs a method.")
    return message


def is_request(message: Json) -> bool:
    return "id" in message and "method" in message


def modern_headers(message: Json) -> dict[str, str]:
    """What a modern request repeats in HTTP headers; nothing for the earlier era."""
    params = _params(message)
    meta = params.get("_meta")
    if not isinstance(meta, dict) or META + "protocolVersion" not in meta:
        return {}
    headers = {
        "MCP-Protocol-Version": meta[META + "protocolVersion"],
        "Mcp-Method": message["method"],
    }
    if message["method"] in ("tools/call", "prompts/get") and "name" in params:
        headers["Mcp-Name"] = params["name"]
    require_revision(headers["MCP-Protocol-Version"])
    has_capabilities = isinstance(meta.get(META + "clientCapabilities"), dict)
    if headers["MCP-Protocol-Version"] == MODERN and not has_capabilities:
        raise BadEnvelope("clientCapabilities")
    if not all(isinstance(v, str) and v.isascii() and v.isprintable() for v in headers.values()):
        raise Fault(INVALID_PARAMS, "No method, tool or prompt has such a name.")
    return headers


def require_revision(revision: object) -> None:
    if revision not in REVISIONS:
        data = {"supported": REVISIONS, "requested": str(revision)[:40]}
        raise Fault(UNSUPPORTED_REVISION, "Unsupported protocol version.", data)


def answer(request: Json, call_tool: CallTool) -> Json:
    modern = bool(modern_headers(request))
    result = _result(request["method"], _params(request), call_tool)
    if modern or request["method"] == "server/discover":
        result |= {"resultType": "complete", "_meta": {META + "serverInfo": _SERVER}}
        if request["method"] in _CACHEABLE:
            result |= {"ttlMs": terms.HOUR_MS, "cacheScope": "public"}
    return {"jsonrpc": "2.0", "id": request["id"], "result": result}


def _params(message: Json) -> Json:
    params = message.get("params") or {}
    if not isinstance(params, dict):
        raise Fault(INVALID_PARAMS, "params must be an object.")
    return params


def _result(method: str, params: Json, call_tool: CallTool) -> Json:
    name = params.get("name")
    match method:
        case "initialize":
            asked = params.get("protocolVersion")
            revision = asked if asked in WITH_HANDSHAKE else WITH_HANDSHAKE[0]
            return {"protocolVersion": revision, "serverInfo": _SERVER, **_OFFER}
        case "server/discover":
            return {"supportedVersions": REVISIONS, **_OFFER}
        case "ping":
            return {}
        case "tools/list":
            return {"tools": LISTING}
        case "prompts/list":
            return {"prompts": [_PROMPT]}
        case "prompts/get" if name == _PROMPT["name"]:
            message = {"role": "user", "content": {"type": "text", "text": guide.PROMPT}}
            return {"description": _PROMPT["description"], "messages": [message]}
        case "tools/call" if any(name == PREFIX + tool for tool in TOOLS):
            arguments = params.get("arguments")
            reply = call_tool(
                str(name).removeprefix(PREFIX), {} if arguments is None else arguments
            )
            return {
                "content": [{"type": "text", "text": compact(reply)}],
                "structuredContent": reply,
                "isError": not reply["ok"],
            }
        case "prompts/get" | "tools/call":
            raise Fault(INVALID_PARAMS, f"Nothing is named {name!a:.60}.")
    raise Fault(NO_SUCH_METHOD, f"There is no method {method!a:.60}.")
