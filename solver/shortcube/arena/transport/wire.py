"""HTTP's framing: reading a request's body, and writing a reply's head."""

import http.client
import re
from email.message import Message
from http import HTTPStatus
from io import BufferedIOBase

from .exchange import Denial, Reply
from .protocol import MAX_MESSAGE_BYTES

_MAX_CHUNK_LINE = 1024  # bytes

_ON_EVERY_REPLY = {
    # The page runs only its own files, is framed by nobody, and cannot parse text as HTML.
    # It shows the user's photos from blobs, and can send them nowhere else.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:;"
        " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
        " require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "Permissions-Policy": (
        "camera=(self), screen-wake-lock=(self),"
        " microphone=(), geolocation=(), display-capture=(), payment=(), usb=()"
    ),
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}


def read_body(headers: Message, source: BufferedIOBase) -> bytes:
    """The whole of it, or a Denial."""
    lengths, codings = (headers.get_all(n, []) for n in ("Content-Length", "Transfer-Encoding"))
    if len(lengths + codings) > 1:  # a proxy might believe the other
        raise Denial(HTTPStatus.BAD_REQUEST, "Send one Content-Length or Transfer-Encoding.")
    if codings:
        if codings[0].strip().lower() != "chunked":
            raise Denial(HTTPStatus.NOT_IMPLEMENTED, "The only Transfer-Encoding is chunked.")
        return _read_chunks(source)
    length = lengths[0].strip() if lengths else "0"
    if not length.isdecimal():
        raise Denial(HTTPStatus.BAD_REQUEST, "Content-Length must be a whole number.")
    _require_room(float(length))  # int() refuses thousands of digits
    return _read_exactly(source, int(float(length)))


def head(reply: Reply, closing: bool, is_chunked: bool = False) -> bytes:
    if isinstance(reply.body, bytes):
        framing = {"Content-Length": str(len(reply.body))}
    else:
        framing = {"X-Accel-Buffering": "no"}  # or nginx holds pieces back
        framing |= {"Transfer-Encoding": "chunked"} if is_chunked else {}
    framing["Connection"] = "close" if closing else "keep-alive"
    lines = [f"HTTP/1.1 {reply.status:d} {HTTPStatus(reply.status).phrase}"]
    lines += [f"{n}: {value}" for n, value in (framing | _ON_EVERY_REPLY | reply.headers).items()]
    return "\r\n".join([*lines, "", ""]).encode()


def chunk(piece: bytes) -> bytes:
    """An empty one is the last."""
    return b"%x\r\n%s\r\n" % (len(piece), piece)


def _read_chunks(source: BufferedIOBase) -> bytes:
    malformed = Denial(HTTPStatus.BAD_REQUEST, "The body's chunks are malformed.")
    body = bytearray()
    while True:
        line = source.readline(_MAX_CHUNK_LINE)
        if not (found := re.fullmatch(rb"([0-9a-fA-F]+)[ \t]*(?:;[^\r\n]*)?\r\n", line)):
            raise malformed
        if not (size := int(found[1], 16)):
            break
        _require_room(len(body) + size)
        body += _read_exactly(source, size)
        if source.read(2) != b"\r\n":
            raise malformed
    try:
        http.client.parse_headers(source)  # trailers, which mean nothing here
    except http.client.HTTPException:
        raise malformed from None
    return bytes(body)


def _require_room(size: float) -> None:
    if size > MAX_MESSAGE_BYTES:
        message = f"A body has {MAX_MESSAGE_BYTES} bytes at most."
        raise Denial(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)


def _read_exactly(source: BufferedIOBase, size: int) -> bytes:
    if len(read := source.read(size)) < size:
        raise Denial(HTTPStatus.BAD_REQUEST, "The body is cut off.")
    return read
