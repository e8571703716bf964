"""An HTTP request and its reply, as routes see them."""

import re
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from email.message import Message
from http import HTTPStatus
from typing import Any

from ..base.jsontext import Json, compact, parse
from ..rules.terms import Category, Refusal
from ..service.schema import checked, record
from . import protocol
from .peer import Peer


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: dict[str, str]
    version: str
    headers: Message
    peer: Peer
    body: bytes = b""

    @property
    def bearer_token(self) -> str:
        scheme, _, token = self.headers.get("Authorization", "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""

    def checked_query(self, **rules: Json) -> Json:
        given = {
            name: int(value) if re.fullmatch("[0-9]{1,18}", value) else value
            for name, value in self.query.items()
            if name in rules
        }
        return dict(checked(record(rules), given))

    def json_body(self) -> Any:
        try:
            return parse(self.body)
        except ValueError as fault:
            raise Refusal(Category.MALFORMED, f"Cannot read the request: {fault}.") from None


@dataclass(frozen=True)
class Reply:
    """A generator's pieces are sent as they come, and it is closed if the reader goes away."""

    status: int
    body: bytes | Generator[str, None, None] = b""
    headers: dict[str, str] = field(default_factory=dict)
    is_for_an_entrant: bool = False  # whose connection strangers then cannot crowd out


class Denial(Exception):
    """A request is refused, by HTTP's status."""

    def __init__(self, status: int, message: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.reply = refusal(status, message, headers)


# A method, a pattern for the path, and what answers, given the site, the request and the groups.
Route = tuple[str, str, Callable[..., Reply]]


def json_reply(
    status: int, value: Json | list[Json], headers: dict[str, str] | None = None
) -> Reply:
    headers = {"Content-Type": "application/json"} | (headers or {})
    return Reply(status, compact(value).encode(), headers)


def ok_reply(**fields: Any) -> Reply:
    return json_reply(HTTPStatus.OK, fields)


def refusal(status: int, message: str, headers: dict[str, str] | None = None) -> Reply:
    """In JSON-RPC's form, which MCP clients know how to show."""
    fault = protocol.Fault(protocol.INVALID_REQUEST, message)
    return json_reply(status, fault.reply_to({}), headers)
