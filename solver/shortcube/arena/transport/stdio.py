"""MCP over standard input and output: a message a line."""

from typing import BinaryIO

from ..base.jsontext import Json, compact, parse
from ..outbound.web import Remote
from . import protocol
from .protocol import MAX_MESSAGE_BYTES, Fault

_SERVICE_TIMEOUT = 60  # seconds


def serve(answer: protocol.Answer, source: BinaryIO, sink: BinaryIO) -> None:
    """Until the input ends."""
    while line := source.readline(MAX_MESSAGE_BYTES + 1):
        message: Json = {}
        reply: Json | list[Json] = []
        try:
            if len(line.removesuffix(b"\n")) > MAX_MESSAGE_BYTES:
                while line and not line.endswith(b"\n"):
                    line = source.readline(MAX_MESSAGE_BYTES)
                raise Fault(
                    protocol.INVALID_REQUEST, f"A message has {MAX_MESSAGE_BYTES} bytes at most."
                )
            if line.isspace():
                continue
            if isinstance(received := protocol.read(line), list):
                reply = protocol.answer_batch(received, answer)
            elif protocol.is_request(message := received):
                reply = answer(message)
        except Fault as fault:
            reply = fault.reply_to(message)
        if reply:
            sink.write(compact(reply).encode() + b"\n")
            sink.flush()


class Forwarder:
    """Lets a service answer, so that there is one clock. Nothing is sent twice: calls count."""

    def __init__(self, url: str, token: str) -> None:
        url = url.rstrip("/").removesuffix("/mcp") + "/mcp"
        self._service = Remote(url, token, _SERVICE_TIMEOUT)

    def answer(self, request: Json) -> Json:
        headers = protocol.modern_headers(request)
        headers["Accept"] = "application/json, text/event-stream"
        url = self._service.url
        try:
            response = self._service.post(request, headers)
        except OSError as error:
            raise Fault(protocol.INTERNAL_ERROR, f"No answer from {url}: {error}.") from None
        try:
            reply = parse(response.body)
        except ValueError:
            reply = None
        if not (isinstance(reply, dict) and reply.get("jsonrpc") == "2.0"):
            message = f"No arena answers at {url} (HTTP {response.status})."
            raise Fault(protocol.INTERNAL_ERROR, message)
        return reply | {"id": request["id"]}  # a request refused unread is answered with no id
