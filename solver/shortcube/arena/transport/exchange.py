"""An HTTP request and its reply, as routes see them."""

from collections.abc import Generator
from dataclasses import dataclass, field
from email.message import Message

from ..base.jsontext import Json, compact
from . import protocol


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: dict[str, str]
    headers: Message
    body: bytes

    @property
    def bearer_token(self) -> str:
        scheme, _, token = self.headers.get("Authorization", "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""


@dataclass(frozen=True)
class Reply:
    """A generator's pieces are sent as they come, and it is closed if the reader goes away."""

    status: int
    body: bytes | Generator[str, None, None] = b""
    headers: dict[str, str] = field(default_factory=dict)


def json_reply(status: int, value: Json, headers: dict[str, str] | None = None) -> Reply:
    headers = {"Content-Type": "application/json"} | (headers or {})
    return Reply(status, compact(value).encode(), headers)


def refusal(status: int, message: str, headers: dict[str, str] | None = None) -> Reply:
    """In JSON-RPC's form, which MCP clients know how to show."""
    fault = protocol.Fault(protocol.INVALID_REQUEST, message)
    return json_reply(status, fault.reply_to({}), headers)
